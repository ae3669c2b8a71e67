import { type Conversation, turnSchema } from "@/lib/transcript/conversation";
import { db, sql, type Transaction } from "../db/client";
import { parseStored, readJson } from "../db/stored";
import { inPortions } from "./portions";

/** Conversations as they were imported, by our id. Callers have already checked who may see them. */
export async function loadConversations(
  ids: string[],
  firstTurns?: number,
  tx: Transaction = db(),
): Promise<Map<string, Conversation>> {
  const rows = await tx.conversation.findMany({
    where: { id: { in: ids } },
    select: { id: true, externalId: true, metadata: true, agents: true },
  });
  const conversations = new Map<string, Conversation>(
    rows.map((row) => [
      row.id,
      {
        id: row.externalId,
        metadata: readJson("Conversation.metadata", row.metadata),
        agents: readJson("Conversation.agents", row.agents),
        turns: [],
      },
    ]),
  );
  for (const { id, speaker, content, time, more } of await loadTurns(tx, ids, firstTurns)) {
    const turn = { speaker, content, ...more, ...(time && { time: time.toISOString() }) };
    conversations.get(id)?.turns.push(parseStored("Turn", turnSchema, turn));
  }
  return conversations;
}

/** Prisma's cost is by the cell, so the columns that most turns leave empty come as one. */
function loadTurns(tx: Transaction, ids: string[], firstTurns?: number) {
  return tx.$queryRaw<{ id: string; speaker: string; content: string; time: Date | null; more: object | null }[]>`
    SELECT "conversationId" AS id, speaker, content, time, CASE WHEN num_nonnulls(kind, round, "to", labels, unsure) > 0
      THEN json_strip_nulls(json_build_object('kind', kind, 'round', round, 'to', "to", 'labels', labels, 'unsure', unsure)) END AS more
    FROM "Turn" WHERE "conversationId" = ANY(${ids}::text[]) AND ${firstTurns === undefined ? sql`TRUE` : sql`index < ${firstTurns}`}
    ORDER BY "conversationId", index`;
}

/** The same, with only a portion in memory at a time. */
export async function* loadEach(ids: string[]): AsyncGenerator<[string, Conversation]> {
  for await (const portion of inPortions(ids)) yield* await loadConversations(portion);
}
