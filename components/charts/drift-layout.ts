import { max } from "d3-array";
import type { OwnTurnPoint } from "@/lib/stats/own-turns";
import { shareAxis, turnTicks } from "./axes";
import type { LineStyle } from "./drift-line-style";

export interface DrawnLine {
  /** It is null for the line that pools the rest. */
  name: string | null;
  title: string;
  style: LineStyle;
  points: OwnTurnPoint[];
  remaining: number[];
}

export type Layout = ReturnType<typeof layOut>;

/** Places are percentages of the plot, from its top left corner, so the server can draw it for any width. */
export function layOut(lines: DrawnLine[]) {
  const points = lines.flatMap((line) => line.points);
  const last = Math.ceil(max(points, ({ at }) => at) ?? 1);
  // A thin point's band may run off the top. It would otherwise flatten every line.
  const { ticks, domain } = shareAxis(max(points, ({ thin, value, high }) => (thin ? value : high)) ?? 0);
  const top = domain[1] ?? 1;
  return {
    shares: ticks,
    turns: turnTicks(last).filter((turn, place, all) => place > 0 || ((all[1] ?? last) - turn) * 12 >= last - 1),
    x: (turn: number) => rounded(last === 1 ? 50 : 3 + (94 * (turn - 1)) / (last - 1)),
    y: (share: number) => rounded(100 - (100 * Math.min(share, top)) / top),
  };
}

const rounded = (place: number) => Number(place.toFixed(2));

/** Moves names apart until each is `gap` from the next and all lie within the plot. */
export function spreadOut(wanted: number[], gap: number): number[] {
  const order = [...wanted.keys()].sort((a, b) => (wanted[a] ?? 0) - (wanted[b] ?? 0));
  const places: number[] = [];
  let above = -gap;
  order.forEach((index, rank) => {
    above = Math.min(Math.max(wanted[index] ?? 0, above + gap), 100 - gap * (order.length - 1 - rank));
    places[index] = above;
  });
  return places;
}
