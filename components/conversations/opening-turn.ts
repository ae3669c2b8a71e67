import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { namesPoint } from "@/lib/api/routes/drift-point";
import type { ConversationRow } from "@/lib/server/conversations/list";

/** Where a row's link opens. A filter that picks out a turn, as a click on a chart does, outranks a search. */
export function openingTurn(
  { found, matchedTurn }: Pick<ConversationRow, "found" | "matchedTurn">,
  query: Pick<ConversationQuery, "turn" | "status" | "ownTurn" | "line" | "otherThan">,
): number | null {
  if (query.turn || query.status || namesPoint(query)) return matchedTurn;
  return found?.turn ?? matchedTurn;
}
