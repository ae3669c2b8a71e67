/** How many times higher the odds of a hit might be. Averaging over them gives power against small and large rises. */
const ODDS_RATIOS = [1.04, 1.15, 1.5, 2.2, 4, 8, 25, 200];

/**
 * The logarithm of a mixture likelihood ratio against "each trial hits with at most this chance". It is an e-process:
 * if that is true, then however often one looks as trials come in, it ever reaches `x` with a chance of at most 1/x.
 */
export function logEvidence(hits: number, trials: number, chance: number): number {
  const logs = ODDS_RATIOS.map((ratio) => hits * Math.log(ratio) - trials * Math.log1p(chance * (ratio - 1)));
  const top = Math.max(...logs);
  return top + Math.log(logs.reduce((total, each) => total + Math.exp(each - top), 0) / logs.length);
}

const CALM_MS = 90 * 24 * 3_600_000;

/**
 * The evidence needed for at most one false alert in 90 days. Each span in that time is another chance of one, and a
 * span that slides has more chances the more trials it holds. bench/monitors.ts measures the result.
 */
export function logLimit(spanMs: number, trials: number): number {
  return Math.log(Math.max(10, CALM_MS / spanMs) * Math.log(Math.E + trials));
}
