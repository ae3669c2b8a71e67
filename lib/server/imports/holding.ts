import { type Prisma, type Sql, sql, type Transaction } from "../db/client";
import { settle } from "./settle";

// An import holds the conversations that it added, and through `Repeat` those that were already there. A conversation
// stays while any import holds it, and so does each of its turns: an `Extent` says that an import holds only the first
// so many. Whoever changes this has locked the dataset.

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

/** Those of an array of ids that the import holds. Its cost does not grow with the import. */
export function heldAmong(importId: string, ids: Sql): Sql {
  return sql`ARRAY(
    SELECT id FROM unnest(${ids}) chosen(id)
    WHERE (SELECT "importId" FROM "Conversation" c WHERE c.id = chosen.id) = ${importId}
      OR (SELECT TRUE FROM "Repeat" WHERE "importId" = ${importId} AND "conversationId" = chosen.id))`;
}

/** A row for each conversation that would lose turns without the import: its `id`, and how many it `keeps`. */
export function lossesWithout(importId: string, ids = idsHeldBy(importId)): Sql {
  return sql`(
    SELECT c.id, other.keeps FROM "Conversation" c, LATERAL (
      SELECT count(*), coalesce(max("turnCount"), 0) AS keeps FROM "Extent" WHERE "conversationId" = c.id AND "importId" <> ${importId}
    ) other
    WHERE c.id = ANY(${ids}) AND other.keeps < c."turnCount"
      AND other.count = (SELECT count(*) FROM "Repeat" WHERE "conversationId" = c.id)) loss`;
}

/** Has the import hold the conversations that meet a condition on `c`. */
export async function hold(tx: Transaction, importId: string, condition: Sql): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Repeat" ("importId", "conversationId")
    SELECT ${importId}, id FROM "Conversation" c WHERE ${condition} AND "importId" <> ${importId}
    ON CONFLICT DO NOTHING`;
}

/** Lets go of some conversations, or of all. Each passes to the earliest other import that holds it, or is deleted. Turns that no other holds go. */
export async function release(tx: Transaction, importId: string, ids?: string[]): Promise<void> {
  const isChosen = ids ? sql`"conversationId" = ANY(${ids}::text[])` : sql`TRUE`;
  const held = ids ? heldAmong(importId, sql`${ids}::text[]`) : idsHeldBy(importId);
  const inParts = await tx.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT "conversationId" AS id FROM "Extent" WHERE "conversationId" = ANY(${held})`;
  await tx.$executeRaw`DELETE FROM "Extent" WHERE "importId" = ${importId} AND ${isChosen}`;
  await tx.$executeRaw`DELETE FROM "Repeat" WHERE "importId" = ${importId} AND ${isChosen}`;
  await tx.$executeRaw`
    WITH heirs AS (
      DELETE FROM "Repeat" WHERE ("importId", "conversationId") IN (
        SELECT DISTINCT ON ("conversationId") "importId", "conversationId"
        FROM "Repeat" JOIN "Import" heir ON heir.id = "importId"
        WHERE "conversationId" = ANY(${held})
        ORDER BY "conversationId", heir."createdAt", heir.id)
      RETURNING *)
    UPDATE "Conversation" SET "importId" = heirs."importId" FROM heirs WHERE id = heirs."conversationId"`;
  // IS TRUE keeps a step off the index of imports, by which it would read the whole import.
  const isOwn = sql`"importId" = ${importId}`;
  await tx.$executeRaw`
    DELETE FROM "Conversation" WHERE ${ids ? sql`id = ANY(${ids}::text[]) AND (${isOwn}) IS TRUE` : isOwn}`;
  await settle(
    tx,
    inParts.map(({ id }) => id),
  );
}

/**
 * After conversations have changed hands. Each counts as added by one import, with the turns that it holds. Then, from
 * the shortest copy to the longest, each other holder counts it as extended, with the further turns, or as a duplicate.
 */
export async function recount(tx: Transaction, datasetId: string): Promise<void> {
  await tx.$executeRaw`
    WITH holds AS (
      SELECT c.id, holder, holder = c."importId" AS added, coalesce(
        (SELECT "turnCount" FROM "Extent" WHERE "importId" = holder AND "conversationId" = c.id), c."turnCount") AS turns
      FROM "Conversation" c, unnest("importId" || ARRAY(SELECT "importId" FROM "Repeat" WHERE "conversationId" = c.id)) holder
      WHERE "datasetId" = ${datasetId}
    ), shares AS (
      SELECT holder, added, greatest(0, turns - coalesce(max(turns) OVER (
        PARTITION BY id ORDER BY added DESC, turns, (SELECT "createdAt" FROM "Import" WHERE id = holder), holder
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0)) AS turns
      FROM holds
    ), own AS (
      SELECT i.id, count(*) FILTER (WHERE s.added) AS added, count(*) FILTER (WHERE NOT s.added AND s.turns > 0) AS extended,
        coalesce(sum(s.turns), 0) AS turns
      FROM "Import" i LEFT JOIN shares s ON s.holder = i.id WHERE i."datasetId" = ${datasetId} GROUP BY i.id)
    UPDATE "Import" i SET added = own.added, extended = own.extended, turns = own.turns,
      duplicates = greatest(0, i.added + i.extended + i.duplicates - own.added - own.extended)
    FROM own WHERE i.id = own.id AND ((i.added, i.extended, i.turns) <> (own.added, own.extended, own.turns) OR i.duplicates < 0)`;
}
