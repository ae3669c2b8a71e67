import clsx from "clsx";
import { max } from "d3-array";
import { shortCount } from "@/components/charts/axes";
import type { Layout } from "@/components/charts/layout";
import type { DrawnStep } from "./drawing";

/** In percent of the plot's width, the room that a date needs, and that a count does. A phone needs twice as much. */
const [DATE_ROOM, COUNT_ROOM] = [11, 3];

/** Under a trend's plot: the dates, and how many conversations each step has. */
export function StepRows({ steps, x, xTitle }: { steps: DrawnStep[]; x: Layout["x"]; xTitle: string }) {
  const width = x(1) - x(0);
  const most = max(steps, ({ conversations }) => conversations) ?? 1;
  const ticks: DrawnStep[] = [];
  for (const step of steps.toReversed()) {
    const next = ticks.at(-1);
    if (!next || x(next.at) - x(step.at) >= DATE_ROOM) ticks.push(step);
  }
  return (
    <>
      <p className="col-start-1 mt-3 self-end text-right" title="Classified conversations in each step">
        n ≤ {shortCount(most)}
      </p>
      <div aria-hidden className="relative mt-7 h-5">
        {steps.map(({ start, at, conversations }) => (
          <div
            key={start}
            className="absolute bottom-0 min-h-px max-w-8 -translate-x-1/2 bg-edge/50"
            style={{
              left: `${x(at)}%`,
              width: `${0.7 * width}%`,
              height: `${Math.round((100 * conversations) / most)}%`,
            }}
          >
            {width >= COUNT_ROOM && (
              <span
                className={clsx(
                  "absolute bottom-full left-1/2 -translate-x-1/2",
                  width < 4 * COUNT_ROOM && "max-md:hidden",
                )}
              >
                {shortCount(conversations)}
              </span>
            )}
          </div>
        ))}
      </div>
      <div className="relative col-start-2 mt-1 h-8">
        {ticks.map(({ start, at, tick: [first, second] }, place) => (
          <span
            key={start}
            className={clsx(
              "absolute -translate-x-1/2 whitespace-nowrap text-center",
              place % 2 === 1 && "max-sm:hidden",
            )}
            style={{ left: `${x(at)}%` }}
          >
            {first}
            <br />
            {second}
          </span>
        ))}
      </div>
      <p className="col-start-2 mt-1 text-center">{xTitle}</p>
    </>
  );
}
