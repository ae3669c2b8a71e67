import { groups, max } from "d3-array";
import type { ReactNode } from "react";
import { count } from "@/lib/display";
import type { OwnTurnPoint } from "@/lib/stats/own-turns";
import { shortCount, turnTicks } from "./axes";
import { type DrawnLine, rounded, scaleShares } from "./layout";
import { Marker } from "./line-style";
import { Plot } from "./plot";

export interface DrawnDriftLine extends DrawnLine<OwnTurnPoint> {
  remaining: number[];
}

export function layOutDrift(lines: DrawnDriftLine[]) {
  const points = lines.flatMap((line) => line.points);
  const last = Math.ceil(max(points, ({ at }) => at) ?? 1);
  return {
    ...scaleShares(points),
    turns: turnTicks(last).filter((turn, place, all) => place > 0 || ((all[1] ?? last) - turn) * 12 >= last - 1),
    x: (turn: number) => rounded(last === 1 ? 50 : 3 + (94 * (turn - 1)) / (last - 1)),
  };
}

interface Props {
  lines: DrawnDriftLine[];
  layout: ReturnType<typeof layOutDrift>;
  yTitle: string;
  children: ReactNode;
}

/** A plot over turns, and under it how many conversations each line has left. */
export function DriftPlot(props: Props) {
  return <Plot {...props} below={<TurnRows lines={props.lines} layout={props.layout} />} />;
}

function TurnRows({ lines, layout: { x, turns } }: Pick<Props, "lines" | "layout">) {
  // Partners in the same conversations have the same counts, and share a row.
  const countsOf = (line: DrawnDriftLine) => turns.map((turn) => line.remaining[turn - 1] ?? 0);
  const remaining = groups(lines, (line) => countsOf(line).join()).map(([, sharing]) => ({
    sharing,
    counts: countsOf(sharing[0] as DrawnDriftLine),
  }));
  const atTurns = (text: (turn: number) => ReactNode) =>
    turns.map((turn) => (
      <span key={turn} className="absolute -translate-x-1/2" style={{ left: `${x(turn)}%` }}>
        {text(turn)}
      </span>
    ));
  return (
    <>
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
              return left < 1000 ? left : <span title={count(left)}>{shortCount(left)}</span>;
            })}
          </div>
          {place === 0 && (
            <p className="whitespace-nowrap">
              <span className="max-sm:sr-only">conversations </span>remaining
            </p>
          )}
        </div>
      ))}
    </>
  );
}
