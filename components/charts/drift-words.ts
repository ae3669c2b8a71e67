import { clip, count, percent, plural } from "@/lib/display";
import type { OwnTurnPoint } from "@/lib/stats/own-turns";

export function ownTurns(from: number, to: number): string {
  return from === to ? `own turn ${count(to)}` : `own turns ${count(from)} to ${count(to)}`;
}

export function describePoint(title: string, point: OwnTurnPoint, cumulative: boolean): string {
  const { from, to, value, low, high, flagged, total, conversations } = point;
  const share = `${percent(value)} (${percent(low)} to ${percent(high)})`;
  return cumulative
    ? `${clip(title, 60)}, by own turn ${count(to)}: ${share} have drifted. ${count(flagged)} of ${plural(total, "conversation")} flagged so far; ${count(conversations)} reached this turn unflagged.`
    : `${clip(title, 60)}, ${ownTurns(from, to)}: ${share}. ${count(flagged)} of ${plural(total, "message")} flagged, in ${plural(conversations, "conversation")}.`;
}
