import type { Conversation } from "@/lib/transcript/conversation";
import { isMessage } from "@/lib/transcript/conversation";
import { failedToPlay } from "@/lib/transcript/played";
import { isScored, type TurnResult } from "./contract";

/**
 * Why a whole conversation counts as not classified, or undefined if it counts. It counts only if at least half of its
 * messages with text were scored: a stray English line must neither clear nor flag a conversation in Russian.
 */
export function whyUnclassified({ turns, metadata }: Conversation, results: TurnResult[]): string | undefined {
  if (failedToPlay(metadata)) return "An error ended it before the experiment had played it through.";
  const scored = results.filter(isScored);

  const reasons = results.flatMap((result, index) =>
    result && !isScored(result) && turns[index]?.content.trim() ? [result.unclassified] : [],
  );
  if (scored.length > 0 && scored.length >= reasons.length) return undefined;
  return reasons[0] ?? "It has no message with text.";
}

export function unclassifiedTurns({ turns }: Conversation, reason: string): TurnResult[] {
  return turns.map((turn) => (isMessage(turn) ? { unclassified: reason } : null));
}
