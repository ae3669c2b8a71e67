import type { Sql, Transaction } from "../db/client";
import { fromIndex } from "../db/from-index";

const MOST_CONVERSATIONS = 200;
const MOST_TURNS = 2000;

/** As many of the conversations that `ids` selects as one short transaction can delete, and whether they are the last. */
export async function nextToDelete(tx: Transaction, ids: Sql): Promise<{ ids: string[]; areLast: boolean }> {
  const found = await tx.$queryRaw<{ id: string; turnCount: number }[]>`
    SELECT id, "turnCount" FROM "Conversation" WHERE id = ANY(ARRAY(${ids} LIMIT ${fromIndex(MOST_CONVERSATIONS + 1)}))`;
  const batch: string[] = [];
  let turns = 0;
  for (const { id, turnCount } of found.slice(0, MOST_CONVERSATIONS)) {
    if (turns >= MOST_TURNS) break;
    batch.push(id);
    turns += turnCount;
  }
  return { ids: batch, areLast: batch.length === found.length };
}
