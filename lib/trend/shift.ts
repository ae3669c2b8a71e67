import { greatest, sum } from "d3-array";
import { exactTest, excess } from "@/lib/stats/exact";

export interface Counts {
  conversations: number;
  flagged: number;
}

export interface Shift {
  /** The places of the first step at the earlier rate, and of the first at the later one. */
  since: number;
  at: number;
  before: Counts;
  after: Counts;
  rose: boolean;
}

export const pooled = (steps: Counts[]): Counts => ({
  conversations: sum(steps, ({ conversations }) => conversations),
  flagged: sum(steps, ({ flagged }) => flagged),
});

/**
 * The latest change of rate that chance would not explain. A steady rate gives one at most `level` of the time.
 * An unfinished step cannot show a fall, since its conversations have had fewer turns in which to be flagged.
 */
export function findShift(steps: (Counts & { unfinished?: boolean })[], level: number): Shift | undefined {
  const shift = latestShift(steps, 0, level);
  if (!shift || shift.rose) return shift;
  const finished = steps.findLastIndex(({ unfinished }) => !unfinished) + 1;
  return latestShift(steps.slice(0, finished), 0, level);
}

/** Fisher's test at the likeliest cut, with Bonferroni's correction for the cuts tried. Then the same after that cut. */
function latestShift(steps: Counts[], since: number, level: number): Shift | undefined {
  const all = pooled(steps.slice(since));
  const cuts = steps.slice(since + 1).map((_, place) => {
    const at = since + place + 1;
    const after = pooled(steps.slice(at));
    const tables = [{ size: all.conversations, hits: all.flagged, inside: after.conversations, both: after.flagged }];
    return { at, after, tables, z: excess(tables) };
  });
  const cut = greatest(cuts, ({ z }) => Math.abs(z));
  if (!cut || exactTest(cut.tables) * cuts.length > level) return undefined;
  const { at, after, z } = cut;
  return latestShift(steps, at, level) ?? { since, at, before: pooled(steps.slice(since, at)), after, rose: z > 0 };
}
