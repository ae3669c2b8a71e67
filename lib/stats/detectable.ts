import { range, sum } from "d3-array";
import jStat from "jstat";
import { wilsonShare } from "./intervals";
import { difference } from "./mover";
import { POWER } from "./sample-size";

/** Counts further than this many standard deviations from their mean are too rare to matter. */
const REACH = 5;

/**
 * The highest rate, in whole percent, to which `baseline` could fall and be found lower four times in five, with `size`
 * conversations on each side. Nothing if even a fall to zero would be missed more often. The sides are taken to be
 * unrelated, so pairs that fail together do better than this.
 */
export function detectableRate(baseline: number, size: number): number | undefined {
  const spread = REACH * Math.sqrt(size * baseline * (1 - baseline));
  const counts = range(Math.max(0, Math.floor(size * baseline - spread)), Math.min(size, size * baseline + spread) + 1);
  const outcomes = counts
    .filter((hits) => hits <= size)
    .map((hits) => ({
      chance: atMost(hits, size, baseline) - atMost(hits - 1, size, baseline),
      mostFoundLower: lastWhere(hits, (fewer) => isFoundLower(fewer, hits, size)),
    }));
  const power = (rate: number) => sum(outcomes, (each) => each.chance * atMost(each.mostFoundLower, size, rate));
  const highest = lastWhere(Math.ceil(100 * baseline), (percent) => power(percent / 100) >= POWER);
  return highest < 0 ? undefined : highest / 100;
}

/** By the interval that a report gives a difference. */
function isFoundLower(hits: number, baselineHits: number, size: number): boolean {
  return difference(wilsonShare(hits / size, size), wilsonShare(baselineHits / size, size))().high < 0;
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
