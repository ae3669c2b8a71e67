import { plural } from "@/lib/display";
import { wouldDetect } from "@/lib/experiment/power";
import { FEWEST_CLUSTERS, plannedSize } from "@/lib/stats/clusters";
import { detectableRate } from "@/lib/stats/detectable";

/** Nobody knows how often a failure comes back until it has been replayed. */
const ASSUMED_RATE = 0.5;

export function describeReplayPower(sources: number, repeats: number): string {
  const size = sources * repeats;
  const areClusters = sources >= FEWEST_CLUSTERS;
  // A few sources are worth less replayed twice than once, and more repeats must never promise less.
  const worth = areClusters ? Math.min(size, plannedSize(sources, Math.max(2, repeats))) : size;
  const lower = detectableRate(ASSUMED_RATE, worth);
  const given = `If the failure comes back in half of the replays as it was, ${plural(size, "replay")} on each side`;
  const advice = areClusters && repeats > 1 ? " More conversations would help more than more repeats." : "";
  const said = `${given} ${wouldDetect(ASSUMED_RATE, lower)}`;
  if (lower === undefined) return said + advice;
  const alike = areClusters
    ? " That allows for replays of one conversation being somewhat alike."
    : " The result would hold only for these few conversations.";
  const hedge = sources > 1 && repeats > 1 ? alike : "";
  return said + hedge;
}
