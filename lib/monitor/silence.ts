import { HOUR_MS } from "./rule";

export const SHORTEST_SILENCE_MS = HOUR_MS / 4;
/** Long enough to hold two weekends. */
export const RHYTHM_MS = 15 * 24 * HOUR_MS;
const FEWEST_ARRIVALS = 30;

/** How live conversations arrived before a silence. */
export interface Rhythm {
  arrivals: number;
  spanMs: number;
  longestGapMs: number;
  secondGapMs: number;
}

/**
 * Whether a silence is far longer than the dataset's own nights, weekends and lulls. The longest gap weighs less than
 * the second, since it may have been an outage. A few arrivals, or one burst, are no stream that could stop.
 */
export function hasStopped(silentMs: number, { arrivals, spanMs, longestGapMs, secondGapMs }: Rhythm): boolean {
  if (arrivals < FEWEST_ARRIVALS || spanMs - longestGapMs < HOUR_MS) return false;
  return silentMs > Math.max(SHORTEST_SILENCE_MS, 1.5 * longestGapMs, 3 * secondGapMs);
}
