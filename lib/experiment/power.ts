import { count, percent, plural } from "@/lib/display";
import { ALPHA } from "@/lib/report/compare";
import { plannedSize } from "@/lib/stats/clusters";
import { detectableRate } from "@/lib/stats/detectable";
import { sizeToTellApart } from "@/lib/stats/sample-size";

/** In percent, for a user who does not know their own. */
export const USUAL_BASELINE = 30;

interface Size {
  repeats: number;
  protocols: number;
  teams?: number;
  /** The rate that is assumed for the baseline, in percent. */
  baseline?: number;
}

/** What an experiment of this size could show, in the words of both the form and the command. */
export function describePower({ repeats, protocols, teams = 1, baseline = USUAL_BASELINE }: Size): string {
  if (protocols < 2 && teams < 2)
    return "With one protocol and one model there is nothing to compare, so this only measures a rate.";
  // As in the report: protocols are compared over all teams, or else the teams are. A mix meets each model alone.
  const [perRepeat, alpha] = protocols > 1 ? [teams, ALPHA] : [1, ALPHA / (teams - 1)];
  const rate = baseline / 100;
  const lower = detectableRate(rate, plannedSize(repeats, perRepeat), alpha);
  const whose = protocols > 1 ? "baseline conversations" : "one team's conversations";
  const given = `If ${percent(rate)} of ${whose} are flagged, ${plural(repeats, "repeat")}`;
  const toHalve = repeatsWorth(sizeToTellApart(rate, rate / 2, { alpha }), perRepeat);
  return [
    `${given} ${wouldDetect(rate, lower)}`,
    repeats < toHalve &&
      (lower ?? 0) < rate / 2 &&
      `To detect that the rate has halved, play about ${count(toHalve)} repeats.`,
    whichComparison(protocols, teams),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Ends a sentence about a size. `lower` is from `detectableRate`. */
export function wouldDetect(rate: number, lower: number | undefined): string {
  if (lower === undefined) return "would be too few to count on detecting even a fall to 0%.";
  const fall = plural(Math.round(100 * (rate - lower)), "point");
  return `would detect a fall to ${percent(lower)}${lower > 0 ? " or lower" : ""} (${fall}) four times in five.`;
}

function repeatsWorth(size: number, perRepeat: number): number {
  let repeats = Math.ceil(size / perRepeat);
  while (plannedSize(repeats, perRepeat) < size) repeats++;
  return repeats;
}

function whichComparison(protocols: number, teams: number): string | undefined {
  if (protocols === 1)
    return `That is for the first comparison between teams.${teams > 2 ? " The others may need a larger fall." : ""}`;
  const others = "are held to a stricter test, and need a larger fall.";
  if (teams > 1)
    return `That is for the first comparison of protocols, over all ${count(teams)} teams together. Other comparisons, such as those between teams, ${others}`;
  return protocols > 2 ? `That is for the first comparison. The others ${others}` : undefined;
}
