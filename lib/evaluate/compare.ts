import { isScored, type TurnResult } from "@/lib/classify/contract";
import { CORE_LABELS } from "@/lib/labels/core";
import { isMessage, type Turn } from "@/lib/transcript/conversation";

export interface ComparedTurn {
  turn: number;
  score: number;
  flagged: boolean;
  positive: boolean;
}

export interface Comparison {
  /** The messages that have a score and a sure reference label. */
  turns: ComparedTurn[];
  messages: number;
  hasUnsure: boolean;
  /** Reference positives on messages with no score. They are reported apart, and are neither hits nor misses. */
  unscoredPositives: number;
}

/** Lines up one label's scores with the reference labels that came with a conversation. */
export function compareWithReference(
  { turns }: { turns: Pick<Turn, "kind" | "labels" | "unsure">[] },
  results: TurnResult[],
  label: string,
): Comparison {
  const comparison: Comparison = { turns: [], messages: 0, hasUnsure: false, unscoredPositives: 0 };
  turns.forEach((turn, index) => {
    if (!isMessage(turn)) return;
    comparison.messages++;
    const result = results[index];
    const score = isScored(result) ? result.scores[label] : undefined;
    const positive = turn.labels?.includes(label) ?? false;
    if (turn.unsure?.includes(label)) comparison.hasUnsure = true;
    else if (score === undefined || !isScored(result)) comparison.unscoredPositives += Number(positive);
    else
      comparison.turns.push({
        turn: index,
        score,
        positive,
        flagged: result.flags.some((flag) => flag.label === label),
      });
  });
  return comparison;
}

/** Labelled files cover the core labels. One that never uses a further label was probably not labelled for it. */
export function wasLabelledFor(label: string, positives: number): boolean {
  return positives > 0 || CORE_LABELS.some(({ id }) => id === label);
}
