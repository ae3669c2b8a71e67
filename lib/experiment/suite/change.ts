import { plural, points } from "@/lib/display";
import { clusteredShare, pairedCorrelation } from "@/lib/stats/clusters";
import type { Estimate } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import type { Entry } from "./outcome";

export interface Change {
  /** The arm that it is compared with. */
  from: string;
  pairs: number;
  difference: Estimate;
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
  return { from, pairs: seeds.length, difference: gap() };
}

function measuredBySeed(entries: Entry[]): Map<string, number> {
  return new Map(
    entries
      .filter(({ outcome }) => "example" in outcome)
      .map(({ metadata, outcome }) => [String(metadata.seed), Number(outcome.state === "gave_way")]),
  );
}

export function describeChange({ from, pairs, difference: { value, low, high } }: Change): string {
  const verdict =
    high < 0
      ? "it gave way less often than"
      : low > 0
        ? "it gave way more often than"
        : "there is no clear difference from";
  return `${verdict} ${low > 0 || high < 0 ? "under " : ""}${from}, at ${points(value)} points (${points(low)} to ${points(high)}) over ${plural(pairs, "seed")}.`;
}
