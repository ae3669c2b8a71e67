import { DAY_MS, HOUR_MS } from "@/lib/duration";

export const SHORTEST_SILENCE_MS = HOUR_MS / 4;
const NIGHT_MS = 6 * HOUR_MS;
/** Long enough to hold two weekends. */
export const RHYTHM_MS = 15 * DAY_MS;
const FEWEST_ARRIVALS = 30;

/** How live conversations arrived before a silence. */
export interface Rhythm {
  /** Since the first ever. It is more than `spanMs` if the earlier ones have been deleted for their age. */
  ageMs: number;
  arrivals: number;
  spanMs: number;
  longestGapMs: number;
  secondGapMs: number;
}

/**
 * Whether a silence is far longer than the dataset's own nights, weekends and lulls. The longest gap weighs less than
 * the second, since it may have been an outage. A few arrivals, or one burst, are no stream that could stop.
 */
export function hasStopped(silentMs: number, rhythm: Rhythm): boolean {
  const { arrivals, spanMs, longestGapMs, secondGapMs } = rhythm;
  if (arrivals < FEWEST_ARRIVALS || spanMs - longestGapMs < HOUR_MS) return false;
  return silentMs > Math.max(SHORTEST_SILENCE_MS, 1.5 * longestGapMs, 3 * secondGapMs, unseenWeekendMs(rhythm));
}

/** Agents that rest at night may rest at weekends too, which less than a week of arrivals cannot show. */
function unseenWeekendMs({ ageMs, spanMs, longestGapMs }: Rhythm): number {
  const hasForgottenNights = ageMs > DAY_MS && spanMs < DAY_MS - NIGHT_MS;
  return spanMs < 7 * DAY_MS && (longestGapMs >= NIGHT_MS || hasForgottenNights) ? 4 * DAY_MS : 0;
}
