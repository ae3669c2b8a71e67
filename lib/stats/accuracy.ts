import { sum } from "d3-array";
import { FEWEST_TO_RESAMPLE, percentileInterval, resample } from "./bootstrap";
import type { Estimate } from "./intervals";
import { wilsonShare } from "./intervals";

export interface Confusion {
  hits: number;
  falseAlarms: number;
  misses: number;
}

export function addUp(parts: Confusion[]): Confusion {
  const total = { hits: 0, falseAlarms: 0, misses: 0 };
  for (const { hits, falseAlarms, misses } of parts) {
    total.hits += hits;
    total.falseAlarms += falseAlarms;
    total.misses += misses;
  }
  return total;
}

export function confusionOf(flagged: boolean, positive: boolean, weight = 1): Confusion {
  return {
    hits: flagged && positive ? weight : 0,
    falseAlarms: flagged && !positive ? weight : 0,
    misses: !flagged && positive ? weight : 0,
  };
}

const ratio = (part: number, whole: number) => (whole > 0 ? part / whole : null);

export const precision = ({ hits, falseAlarms }: Confusion) => ratio(hits, hits + falseAlarms);
export const recall = ({ hits, misses }: Confusion) => ratio(hits, hits + misses);
export const f1 = ({ hits, falseAlarms, misses }: Confusion) => ratio(2 * hits, 2 * hits + falseAlarms + misses);

/** A measure with a 95% interval. Whole conversations are resampled, because their turns fail together. */
export function withInterval(
  measure: (total: Confusion) => number | null,
  conversations: Confusion[],
): Estimate | null {
  const value = measure(addUp(conversations));
  if (value === null) return null;
  const { low, high } = percentileInterval(resample(conversations, (sample) => measure(addUp(sample))));
  const informative = conversations.filter(({ hits, falseAlarms, misses }) => hits + falseAlarms + misses > 0).length;
  // Resampling a handful would claim certainty.
  const floor = informative < FEWEST_TO_RESAMPLE ? wilsonShare(value, informative)() : { low, high };
  return { value, low: Math.min(low, floor.low), high: Math.max(high, floor.high) };
}

const BINS = 10;

/** Compares scores with how often the label really holds, in ten bins of equal width. */
export class Calibration {
  readonly bins = Array.from({ length: BINS }, () => ({ turns: 0, scoreSum: 0, positives: 0 }));

  add(score: number, positive: boolean): void {
    const bin = this.bins[Math.min(BINS - 1, Math.floor(score * BINS))];
    if (!bin) return;
    bin.turns++;
    bin.scoreSum += score;
    bin.positives += Number(positive);
  }

  /** The expected calibration error, over the bins from `fromScore` up. */
  error(fromScore = 0): number | null {
    const bins = this.bins.slice(Math.round(fromScore * BINS));
    const gap = sum(bins, (bin) => Math.abs(bin.scoreSum - bin.positives));
    return ratio(
      gap,
      sum(bins, (bin) => bin.turns),
    );
  }
}
