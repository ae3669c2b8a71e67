import { HOUR_MS } from "@/lib/duration";
import { count, percent, plural } from "../display";
import { type Ending, type Opening, rateOf, type Tally } from "./alert";
import type { Rule } from "./rule";

/** As it was typed: 0.125 is 12.5%. */
export const limitText = (share: number) => `${Number((100 * share).toPrecision(6))}%`;

export function duration(ms: number): string {
  const hours = ms / HOUR_MS;
  if (hours >= 48) return plural(Number((hours / 24).toFixed(1)), "day");
  return hours >= 0.995
    ? plural(Number(hours.toFixed(1)), "hour")
    : plural(Math.max(1, Math.round(60 * hours)), "minute");
}

const theLast = (ms: number) => `the last ${duration(ms).replace(/^1 /, "")}`;

export function ruleText({ above, hours }: Rule): string {
  const rule = above === null ? "up on its recent past" : `above ${limitText(above)}`;
  return `${rule} over ${theLast(hours * HOUR_MS)}`;
}

const share = (tally: Tally) =>
  `${count(tally.flagged)} of ${plural(tally.conversations, "conversation")} (${percent(rateOf(tally))})`;

export function alertTitle(opening: Opening, labelName: (id: string) => string, dataset: string): string {
  if (opening.kind === "silence") return `Turns have stopped coming to ${dataset}.`;
  const state = opening.kind === "above" ? `is above ${limitText(opening.above)}` : "has risen";
  return `${labelName(opening.label)} ${state} in ${dataset}.`;
}

export function endedTitle(opening: Opening, labelName: (id: string) => string, dataset: string): string {
  if (opening.kind === "silence") return `The alert on missing turns in ${dataset} has ended.`;
  return `The alert on ${labelName(opening.label)} in ${dataset} has ended.`;
}

export function openingText(opening: Opening, openedAt: Date): string {
  const span = duration(+openedAt - opening.from);
  if (opening.kind === "silence")
    return `None came for ${span}. The longest recent pause was ${duration(opening.longestGapMs)}.`;
  const before = opening.kind === "rise" ? `, against ${share(opening.before)} before` : "";
  const withheld =
    opening.withheld > 0 ? ` That leaves out ${plural(opening.withheld, "conversation")} held for a blind audit.` : "";
  return `The classifier flagged ${share(opening.counted)} in ${span}${before}.${withheld}`;
}

export function endingText({ kind }: Opening, { reason, counted }: Ending): string {
  if (reason === "changed") return "The monitor was changed.";
  if (reason === "lasted") return "The rate has not come back down, and now counts as the recent past.";
  if (kind === "silence") return "Turns are coming again.";
  return counted ? `The rate is back down, to ${share(counted)}.` : "The rate is back down.";
}
