import { sum } from "d3-array";
export interface DriftCounts {
  /** How many conversations have each number of turns. */
  lengths: { turns: number; count: number }[];
  /** How many have no score at each turn index, such as for a tool call. */
  unscored: { turn: number; count: number }[];
  flags: { turn: number; label: string; count: number }[];
}

export interface DriftPoint {
  /** Numbered from 1. */
  turn: number;
  running: number;
  /** Of those running, how many have a classified message here. A share flagged is a share of these. */
  scored: number;
  flagged: Record<string, number>;
}

export function driftByTurn({ lengths, unscored, flags }: DriftCounts): DriftPoint[] {
  const ending = new Map(lengths.map(({ turns, count }) => [turns, count]));
  const skipped = new Map(unscored.map(({ turn, count }) => [turn, count]));
  const points: DriftPoint[] = [];
  let running = sum(lengths, ({ count }) => count);
  for (let index = 0; running > 0; index++) {
    points.push({ turn: index + 1, running, scored: running - (skipped.get(index) ?? 0), flagged: {} });
    running -= ending.get(index + 1) ?? 0;
  }
  for (const { turn, label, count } of flags) {
    const point = points[turn];
    if (point) point.flagged[label] = count;
  }
  return points;
}

/** Whether enough conversations reach a turn for its share to be drawn. One alone would swing between 0 and 100%. */
export function hasEnough(atTurn: number, atStart: number): boolean {
  return atTurn > 0 && atTurn >= Math.min(5, atStart / 2);
}

/** Whether a share rests on so few conversations, and on so few of those at the start, that it is drawn faint. */
export function isThin(atTurn: number, atStart: number): boolean {
  return atTurn < Math.min(10, atStart / 2);
}
