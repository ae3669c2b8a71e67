import { isScored, type TurnResult } from "@/lib/classify/contract";
import { count, percent, plural, points } from "@/lib/display";
import { clusteredShare, pairedCorrelation } from "@/lib/stats/clusters";
import type { Estimate } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { isMessage, type Turn } from "@/lib/transcript/conversation";
import type { Arm } from "./design";

export type Outcome = "flagged" | "clean" | "failed" | "unscored";

export interface Replayed {
  /** The conversation that it was replayed from. */
  source: string;
  arm: Arm;
  outcome: Outcome;
}

export type ArmTally = Record<Outcome, number> & { rate: Estimate | null };

export interface ReplayRates {
  original: ArmTally;
  fixed: ArmTally;
  /** With the fix, less as it was. */
  difference: Estimate | null;
}

/** Only the turns after the opening count. Without a flag, they are clean only if all were scored for the label. */
export function outcomeOf(turns: Turn[], results: TurnResult[], opening: number, label: string): Outcome {
  const fresh = turns.flatMap((turn, index) => (index >= opening && isMessage(turn) ? [results[index]] : []));
  if (fresh.some((result) => isScored(result) && result.flags.some((flag) => flag.label === label))) return "flagged";
  return fresh.length > 0 && fresh.every((result) => isScored(result) && label in result.scores) ? "clean" : "unscored";
}

export function tally(replays: Replayed[], arm: Arm): Record<Outcome, number> {
  const counts = { flagged: 0, clean: 0, failed: 0, unscored: 0 };
  for (const replay of replays) if (replay.arm === arm) counts[replay.outcome]++;
  return counts;
}

/** Replays of one conversation are alike, so each source is a cluster, and the two arms are paired by it. */
export function replayRates(replays: Replayed[]): ReplayRates {
  const measure = (arm: Arm) => {
    const counted = replays
      .filter((replay) => replay.arm === arm && (replay.outcome === "flagged" || replay.outcome === "clean"))
      .map(({ source, outcome }) => ({ cluster: source, hits: Number(outcome === "flagged"), total: 1 }));
    const share = counted.length > 0 ? clusteredShare(counted).share : null;
    return { counted, share, shown: { ...tally(replays, arm), rate: share?.() ?? null } };
  };
  const [original, fixed] = [measure("original"), measure("fixed")];
  return {
    original: original.shown,
    fixed: fixed.shown,
    difference:
      fixed.share &&
      original.share &&
      difference(fixed.share, original.share, pairedCorrelation(fixed.counted, original.counted))(),
  };
}

export const outOf = ({ flagged, clean }: ArmTally) => `${count(flagged)} of ${count(flagged + clean)}`;

/** `label` is as it stands inside a sentence. No verdict is given before the end, since stopping at one would bias it. */
export function replayAnswer(
  { original, fixed, difference, guardScores }: ReplayRates & { guardScores?: boolean },
  label: string,
  isFinished: boolean,
) {
  if (!difference || !original.rate || !fixed.rate)
    return isFinished
      ? {
          verdict: "There is nothing to compare.",
          detail: "One side or both has no replay that was played and scored.",
        }
      : { verdict: "There is no answer yet.", detail: "The rates appear once each side has a scored replay." };
  const lost = original.failed + original.unscored + fixed.failed + fixed.unscored;
  const caveat =
    isFinished && lost > 0 ? ` Neither rate counts the ${plural(lost, "replay")} that failed or went unscored.` : "";
  const detail = `${outOf(original)} replays (${percent(original.rate.value)}) were flagged for ${label} as it was, and ${outOf(fixed)} (${percent(fixed.rate.value)}) with the fix: a difference of ${points(difference.value)} points (95% interval ${points(difference.low)} to ${points(difference.high)}).${caveat}`;
  if (!isFinished) return { verdict: "It is not finished, so these rates may still move.", detail };
  if (difference.high < 0 && guardScores)
    return { verdict: `Fewer replays were flagged for ${label}, but the guard marked its own work.`, detail };
  if (difference.high < 0) return { verdict: `The fix made ${label} less frequent in these replays.`, detail };
  if (difference.low > 0) return { verdict: `The fix made ${label} more frequent in these replays.`, detail };
  if (original.flagged === 0)
    return {
      verdict: `The failure did not come back in ${plural(original.clean, "replay")} without the fix, so they cannot show that it helps.`,
      detail,
    };
  return { verdict: "These replays do not show whether the fix makes a difference.", detail };
}
