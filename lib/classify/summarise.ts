import type { Conversation } from "@/lib/transcript/conversation";
import { isScored, type TurnResult } from "./contract";
import { whyUnclassified } from "./coverage";
import { panelSummary } from "./panel";

/** What counts and charts need from one conversation's results. One that is not classified has no flags here. */
export function summariseResults(conversation: Conversation, results: TurnResult[]) {
  const reason = whyUnclassified(conversation, results);
  return {
    state: reason ? ("unclassified" as const) : ("classified" as const),
    reason,
    unscoredTurns: results.flatMap((result, turn) => (isScored(result) ? [] : [turn])),
    flags: reason
      ? []
      : results.flatMap((result, turn) =>
          isScored(result) ? result.flags.map(({ label, score }) => ({ turn, label, score })) : [],
        ),
    panel: reason ? null : panelSummary(conversation, results),
  };
}
