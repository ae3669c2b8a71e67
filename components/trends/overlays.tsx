import clsx from "clsx";
import type { Layout } from "@/components/charts/layout";
import type { DrawnStep } from "./drawing";
import type { Mark } from "./marks";

/** Over a trend's plot: the unfinished step, the gaps that are shortened, and the numbered marks. */
export function Overlays({ steps, marks, x }: { steps: DrawnStep[]; marks: Mark[]; x: Layout["x"] }) {
  return (
    <div aria-hidden className="pointer-events-none absolute inset-0">
      {steps.map(({ start, at, unfinished, afterBreak }, place) => (
        <div key={start} className="empty:hidden">
          {unfinished && (
            <div
              className="absolute inset-y-0 bg-[repeating-linear-gradient(135deg,var(--line)_0_1px,transparent_1px_6px)]"
              style={{ left: `${x(at - 0.5)}%`, right: `${100 - x(at + 0.5)}%` }}
            />
          )}
          {afterBreak && (
            <span
              className="absolute top-full -translate-1/2 bg-page px-1 text-sm"
              style={{ left: `${x((at + (steps[place - 1]?.at ?? at)) / 2)}%` }}
            >
              {"//"}
            </span>
          )}
        </div>
      ))}
      {marks.map(({ at, isAlert }, place) => (
        <div
          key={at}
          className={clsx("absolute inset-y-0 border-l border-dashed", isAlert ? "border-danger" : "border-edge")}
          style={{ left: `${x(at)}%` }}
        >
          <span className="absolute bottom-full -translate-x-1/2">
            <MarkNumber place={place} isAlert={isAlert} />
          </span>
        </div>
      ))}
    </div>
  );
}

export function MarkList({ marks }: { marks: Mark[] }) {
  if (marks.length === 0) return null;
  return (
    <ol aria-label="Marks on the chart" className="space-y-1 text-xs">
      {marks.map(({ at, texts, isAlert }, place) => (
        <li key={at} className="flex gap-2 wrap-anywhere">
          <MarkNumber place={place} isAlert={isAlert} />
          {texts.join(" ")}
        </li>
      ))}
    </ol>
  );
}

function MarkNumber({ place, isAlert }: { place: number; isAlert: boolean }) {
  return (
    <span
      className={clsx(
        "grid size-4 shrink-0 place-content-center border bg-page font-medium text-[10px]",
        isAlert ? "rounded-xs border-danger text-danger" : "rounded-full border-edge text-ink",
      )}
    >
      {place + 1}
    </span>
  );
}
