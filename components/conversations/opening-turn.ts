import type { ConversationQuery } from "@/lib/api/routes/conversations";
import type { ConversationRow } from "@/lib/server/conversations/list";

/** Where a row's link opens. A filter that picks out a turn, as a click on a chart does, outranks a search. */
export function openingTurn(
  { found, matchedTurn }: Pick<ConversationRow, "found" | "matchedTurn">,
  { turn, status }: Pick<ConversationQuery, "turn" | "status">,
): number | null {
  if (turn || status) return matchedTurn;
  return found?.turn ?? matchedTurn;
}
