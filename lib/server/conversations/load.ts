import { type Conversation, turnSchema } from "@/lib/transcript/conversation";
import { db, type Transaction } from "../db/client";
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
    include: { turns: { where: { index: { lt: firstTurns } }, orderBy: { index: "asc" } } },
  });
  return new Map(
    rows.map((row) => [
      row.id,
      {
        id: row.externalId,
        metadata: readJson("Conversation.metadata", row.metadata),
        agents: readJson("Conversation.agents", row.agents),
        turns: row.turns.map(({ time, ...columns }) =>
          parseStored("Turn", turnSchema, withoutNulls({ ...columns, time: time?.toISOString() ?? null })),
        ),
      },
    ]),
  );
}

/** The same, with only a portion in memory at a time. */
export async function* loadEach(ids: string[]): AsyncGenerator<[string, Conversation]> {
  for await (const portion of inPortions(ids)) yield* await loadConversations(portion);
}

function withoutNulls(columns: object): object {
  return Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== null));
}
