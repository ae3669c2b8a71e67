import { percent, plural } from "@/lib/display";
import { detectableRate } from "@/lib/stats/detectable";

/** Nobody knows how often a failure comes back until it has been replayed. */
const ASSUMED_RATE = 0.5;

export function describeReplayPower(sources: number, repeats: number): string {
  const size = sources * repeats;
  const lower = detectableRate(ASSUMED_RATE, size);
  const given = `If the failure comes back in half of the replays as it was, ${plural(size, "replay")} on each side`;
  if (lower === undefined) return `${given} would too often miss even a fall to 0%.`;
  const fall = `${percent(lower)}${lower > 0 ? " or lower" : ""} (${plural(Math.round(100 * (ASSUMED_RATE - lower)), "point")})`;
  const hedge = sources > 1 && repeats > 1 ? " That is at best, since replays of one conversation are alike." : "";
  return `${given} would detect a fall to ${fall} four times in five.${hedge}`;
}
