import { range, sum } from "d3-array";
import jStat from "jstat";
import { wilsonShare } from "./intervals";
import { difference } from "./mover";
import { POWER } from "./sample-size";

/** Counts further than this many standard deviations from their mean are too rare to matter. */
const REACH = 5;

/** Counts are whole, so power dips here and there as the size grows. No dip that matters comes further ahead than this. */
const SIZES_AHEAD = 12;

/**
 * The highest rate, in whole percent, to which `baseline` could fall and be found lower four times in five, with `size`
 * conversations on each side or any more. Nothing if even a fall to zero would be missed more often. The sides are taken
 * to be unrelated, so pairs that fail together do better than this.
 */
export function detectableRate(baseline: number, size: number, alpha = 0.05): number | undefined {
  const z = jStat.normal.inv(1 - alpha / 2, 0, 1);
  const powers = range(size, size + SIZES_AHEAD + 1).map((each) => powerAt(baseline, each, z));
  const highest = lastWhere(Math.ceil(100 * baseline), (percent) =>
    powers.every((power) => power(percent / 100) >= POWER),
  );
  return highest < 0 ? undefined : highest / 100;
}

/** The chance of finding that a rate is lower than the baseline, for any such rate. */
function powerAt(baseline: number, size: number, z: number): (rate: number) => number {
  const spread = REACH * Math.sqrt(size * baseline * (1 - baseline));
  const counts = range(Math.max(0, Math.floor(size * baseline - spread)), Math.min(size, size * baseline + spread) + 1);
  const outcomes = counts
    .filter((hits) => hits <= size)
    .map((hits) => ({
      chance: atMost(hits, size, baseline) - atMost(hits - 1, size, baseline),
      mostFoundLower: lastWhere(hits, (fewer) => isFoundLower(fewer, hits, size, z)),
    }));
  return (rate) => sum(outcomes, (each) => each.chance * atMost(each.mostFoundLower, size, rate));
}

/** By the interval that a report gives a difference. */
function isFoundLower(hits: number, baselineHits: number, size: number, z: number): boolean {
  return difference(wilsonShare(hits / size, size), wilsonShare(baselineHits / size, size))(z).high < 0;
}

/** The binomial distribution function. */
function atMost(hits: number, size: number, rate: number): number {
  if (hits < 0) return 0;
  return hits >= size ? 1 : jStat.beta.cdf(1 - rate, size - hits, hits + 1);
}

/** The last whole number under `end` that passes a test which, once failed, stays failed. It is −1 if 0 fails. */
function lastWhere(end: number, passes: (value: number) => boolean): number {
  let [passed, failed] = [-1, end];
  while (failed - passed > 1) {
    const middle = Math.floor((passed + failed) / 2);
    if (passes(middle)) passed = middle;
    else failed = middle;
  }
  return passed;
}
