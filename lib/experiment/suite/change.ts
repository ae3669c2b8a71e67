import { plural, points } from "@/lib/display";
import type { Direction } from "@/lib/report/compare";
import { clusteredShare, pairedCorrelation } from "@/lib/stats/clusters";
import type { Estimate } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { excludesZero, pValue } from "@/lib/stats/significance";
import type { Entry } from "./outcome";

export interface Change {
  /** The arm that it is compared with. */
  from: string;
  pairs: number;
  difference: Estimate;
  p: number;
}

/** One arm's rate less another's, over the seeds that were measured in both. */
export function changeOf(arm: Entry[], from: string, base: Entry[]): Change | null {
  const [ours, theirs] = [measuredBySeed(arm), measuredBySeed(base)];
  const seeds = [...ours.keys()].filter((seed) => theirs.has(seed));
  if (seeds.length === 0) return null;
  const counted = (hits: Map<string, number>) =>
    seeds.map((seed) => ({ cluster: seed, hits: hits.get(seed) ?? 0, total: 1 }));
  const [a, b] = [counted(ours), counted(theirs)];
  const gap = difference(clusteredShare(a).share, clusteredShare(b).share, pairedCorrelation(a, b));
  return { from, pairs: seeds.length, difference: gap(), p: pValue(gap) };
}

function measuredBySeed(entries: Entry[]): Map<string, number> {
  return new Map(
    entries
      .filter(({ outcome }) => "example" in outcome)
      .map(({ metadata, outcome }) => [String(metadata.seed), Number(outcome.state === "gave_way")]),
  );
}

const AGAINST: Record<Direction, string> = {
  lower: "it gave way less often than under",
  higher: "it gave way more often than under",
  unclear: "there is no clear difference from",
};

export function describeChange({ from, pairs, difference }: Change, direction: Direction): string {
  const { value, low, high } = difference;
  const why =
    direction === "unclear" && excludesZero(difference) ? " With this many comparisons, that could be chance." : "";
  return `${AGAINST[direction]} ${from}, at ${points(value)} points (${points(low)} to ${points(high)}) over ${plural(pairs, "seed")}.${why}`;
}
