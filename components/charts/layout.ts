import { max } from "d3-array";
import type { Estimate } from "@/lib/stats/intervals";
import { shareAxis } from "./axes";
import type { LineStyle } from "./line-style";

export interface PlotPoint extends Estimate {
  at: number;
  /** It rests on little, and is drawn faint. */
  thin: boolean;
  /** No line leads to it. */
  afterGap?: boolean;
}

export interface DrawnLine<Point = PlotPoint> {
  /** It is null for the line that pools the rest. */
  name: string | null;
  title: string;
  style: LineStyle;
  points: Point[];
}

/** Places are percentages of the plot, from its top left corner, so the server can draw it for any width. */
export interface Layout {
  shares: number[];
  x: (at: number) => number;
  y: (share: number) => number;
}

export function scaleShares(points: PlotPoint[]): Omit<Layout, "x"> {
  // A thin point's band may run off the top. It would otherwise flatten every firmer one.
  const hasFirm = points.some(({ thin }) => !thin);
  const { ticks, domain } = shareAxis(max(points, ({ thin, value, high }) => (thin && hasFirm ? value : high)) ?? 0);
  const top = domain[1] ?? 1;
  return { shares: ticks, y: (share) => rounded(100 - (100 * Math.min(share, top)) / top) };
}

export const rounded = (place: number) => Number(place.toFixed(2));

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
