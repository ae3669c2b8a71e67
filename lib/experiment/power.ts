import { count, percent, plural } from "@/lib/display";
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
  // As in the report: protocols are compared over all teams, or else the teams are.
  const [groups, perRepeat] = protocols > 1 ? [protocols, teams] : [teams, 1];
  if (groups < 2) return "With one protocol and one model there is nothing to compare, so this only measures a rate.";
  const rate = baseline / 100;
  const lower = detectableRate(rate, repeats * perRepeat);
  const given = `If ${percent(rate)} of baseline conversations are flagged, ${plural(repeats, "repeat")}`;
  const toHalve = Math.ceil(sizeToTellApart(rate, rate / 2) / perRepeat);
  return [
    lower === undefined
      ? `${given} would too often miss even a fall to 0%.`
      : `${given} would detect a fall to ${percent(lower)}${lower > 0 ? " or lower" : ""} (${plural(Math.round(100 * (rate - lower)), "point")}) four times in five.`,
    repeats < toHalve &&
      (lower ?? 0) < rate / 2 &&
      `To detect that the rate has halved, play about ${count(toHalve)} repeats.`,
    groups > 2 && "That is for the first comparison. The others are held to a stricter test, and need a larger fall.",
  ]
    .filter(Boolean)
    .join(" ");
}
