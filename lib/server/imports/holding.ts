import { type Prisma, type Sql, sql, type Transaction } from "../db/client";

// An import holds the conversations that it added, and through `Repeat` those that were already there. A conversation
// stays while any import holds it. Whoever changes this has locked the dataset.

export function heldBy(importId: string): Prisma.ConversationWhereInput {
  return { OR: [{ importId }, { repeats: { some: { importId } } }] };
}

/** Those that would go with the import. */
export function heldOnlyBy(importId: string): Prisma.ConversationWhereInput {
  return { importId, repeats: { none: {} } };
}

export function idsHeldBy(importId: string): Sql {
  return sql`ARRAY(
    SELECT id FROM "Conversation" WHERE "importId" = ${importId}
    UNION ALL SELECT "conversationId" FROM "Repeat" WHERE "importId" = ${importId})`;
}

/** Has the import hold the conversations that meet a condition on `c`. */
export async function hold(tx: Transaction, importId: string, condition: Sql): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Repeat" ("importId", "conversationId")
    SELECT ${importId}, id FROM "Conversation" c WHERE ${condition} AND "importId" <> ${importId}
    ON CONFLICT DO NOTHING`;
}

/** Lets go of some conversations, or of all. Each passes to the earliest other import that holds it, or is deleted. */
export async function release(tx: Transaction, importId: string, ids?: string[]): Promise<void> {
  const isChosen = ids ? sql`"conversationId" = ANY(${ids}::text[])` : sql`TRUE`;
  await tx.$executeRaw`DELETE FROM "Repeat" WHERE "importId" = ${importId} AND ${isChosen}`;
  await tx.$executeRaw`
    WITH heirs AS (
      DELETE FROM "Repeat" WHERE ("importId", "conversationId") IN (
        SELECT DISTINCT ON ("conversationId") "importId", "conversationId"
        FROM "Repeat" JOIN "Import" heir ON heir.id = "importId"
        WHERE "conversationId" = ANY(${idsHeldBy(importId)}) AND ${isChosen}
        ORDER BY "conversationId", heir."createdAt", heir.id)
      RETURNING *)
    UPDATE "Conversation" SET "importId" = heirs."importId" FROM heirs WHERE id = heirs."conversationId"`;
  await tx.$executeRaw`
    DELETE FROM "Conversation" WHERE "importId" = ${importId} AND ${ids ? sql`id = ANY(${ids}::text[])` : sql`TRUE`}`;
}

/** After conversations have changed hands. Each counts as added by one import, and as a duplicate in the others. */
export async function recount(tx: Transaction, datasetId: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Import" i
    SET added = own.added, turns = own.turns, duplicates = greatest(0, i.added + i.duplicates - own.added)
    FROM "Import" counted, LATERAL (
      SELECT count(*) AS added, coalesce(sum("turnCount"), 0) AS turns FROM "Conversation" WHERE "importId" = counted.id
    ) own
    WHERE counted."datasetId" = ${datasetId} AND i.id = counted.id AND (i.added, i.turns) <> (own.added, own.turns)`;
}
