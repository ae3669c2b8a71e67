import { groups } from "d3-array";
import type { ReactNode } from "react";
import { count } from "@/lib/display";
import { axisPercent } from "./axes";
import { DriftCurves } from "./drift-curves";
import { type DrawnLine, type Layout, spreadOut } from "./drift-layout";
import { Marker } from "./drift-line-style";

/** The height of a line's name, which may wrap once, as a percentage of the plot's. */
const NAME_HEIGHT = 13;
const SHORT = new Intl.NumberFormat("en-US", { notation: "compact" });

interface Props {
  lines: DrawnLine[];
  layout: Layout;
  yTitle: string;
  children: ReactNode;
}

/** Axes, lines with their names beside them, and under them how many conversations each line has left. */
export function DriftPlot({ lines, layout, yTitle, children }: Props) {
  const { x, y, shares, turns } = layout;
  const names = spreadOut(
    lines.map(({ points }) => y(points.at(-1)?.value ?? 0)),
    NAME_HEIGHT,
  );
  // Partners in the same conversations have the same counts, and share a row.
  const countsOf = (line: DrawnLine) => turns.map((turn) => line.remaining[turn - 1] ?? 0);
  const remaining = groups(lines, (line) => countsOf(line).join()).map(([, sharing]) => ({
    sharing,
    counts: countsOf(sharing[0] as DrawnLine),
  }));
  const atTurns = (text: (turn: number) => ReactNode) =>
    turns.map((turn) => (
      <span key={turn} className="absolute -translate-x-1/2" style={{ left: `${x(turn)}%` }}>
        {text(turn)}
      </span>
    ));
  return (
    <div className="grid grid-cols-[3.25rem_minmax(0,1fr)_5.5rem] gap-x-1.5 pt-2 text-[11px] text-muted tabular-nums leading-4 sm:grid-cols-[3.25rem_minmax(0,1fr)_9.5rem]">
      <div className="relative">
        <span className="absolute top-0 h-full rotate-180 text-center [writing-mode:vertical-rl]">{yTitle}</span>
        {shares.map((share) => (
          <span key={share} className="absolute right-0 -translate-y-1/2" style={{ top: `${y(share)}%` }}>
            {axisPercent(share)}
          </span>
        ))}
      </div>
      <div className="relative h-56">
        <DriftCurves lines={lines} layout={layout} />
        {children}
      </div>
      <div className="relative">
        {lines.map((line, place) => (
          <div
            key={JSON.stringify(line.name)}
            className="absolute inset-x-0 -translate-y-1/2 font-medium text-ink text-xs leading-3.5"
            style={{ top: `${names[place]}%` }}
          >
            <LineName line={line} />
          </div>
        ))}
      </div>
      <div className="relative col-start-2 mt-2 h-4">{atTurns(count)}</div>
      <p className="col-start-2 mb-1 text-center">The agent's own turn</p>
      {remaining.map(({ counts, sharing }, place) => (
        <div
          key={counts.join()}
          title={sharing.map(({ title }) => title).join(", ")}
          className="col-span-3 grid h-4 grid-cols-subgrid"
        >
          <p className="flex items-center justify-end gap-0.5">
            {sharing.length < lines.length &&
              sharing.map(({ name, style }) => <Marker key={JSON.stringify(name)} style={style} />)}
            <span className="sr-only">{sharing.map(({ title }) => title).join(", ")}</span>
          </p>
          <div className="relative">
            {atTurns((turn) => {
              const left = counts[turns.indexOf(turn)] ?? 0;
              return left < 1000 ? left : <span title={count(left)}>{SHORT.format(left)}</span>;
            })}
          </div>
          {place === 0 && (
            <p className="whitespace-nowrap">
              <span className="max-sm:sr-only">conversations </span>remaining
            </p>
          )}
        </div>
      ))}
    </div>
  );
}

function LineName({ line: { title, style } }: { line: DrawnLine }) {
  return (
    <p title={title} className="flex items-center gap-1">
      <Marker style={style} />
      <span className="line-clamp-2 min-w-0 break-words">{title}</span>
    </p>
  );
}
