import type { Transaction } from "../db/client";
import { recount } from "./holding";

/** Deletes conversations whoever holds them, and the kept copies of the files that they came in. */
export async function expire(tx: Transaction, datasetId: string, ids: string[]): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM "ImportChunk" WHERE "importId" = ANY(ARRAY(
      SELECT "importId" FROM "Conversation" WHERE id = ANY(${ids}::text[])
      UNION SELECT "importId" FROM "Repeat" WHERE "conversationId" = ANY(${ids}::text[])))`;
  const inParts = await tx.extent.count({ where: { conversationId: { in: ids } } });
  // An extension comes off `duplicates` too, which `recount` sets right. That reads the whole dataset.
  const repeated = await tx.$executeRaw`
    UPDATE "Import" i SET duplicates = i.duplicates - gone.count, expired = i.expired + gone.count
    FROM (SELECT "importId", count(*) FROM "Repeat" WHERE "conversationId" = ANY(${ids}::text[]) GROUP BY 1) gone
    WHERE i.id = gone."importId"`;
  await tx.$executeRaw`
    WITH deleted AS (DELETE FROM "Conversation" WHERE id = ANY(${ids}::text[]) RETURNING "importId", "turnCount")
    UPDATE "Import" i SET added = i.added - gone.count, turns = i.turns - gone.turns, expired = i.expired + gone.count
    FROM (SELECT "importId", count(*), sum("turnCount") AS turns FROM deleted GROUP BY 1) gone WHERE i.id = gone."importId"`;
  if (repeated > 0 && inParts > 0) await recount(tx, datasetId);
}
