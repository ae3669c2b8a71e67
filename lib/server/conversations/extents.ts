import type { Transaction } from "../db/client";

/**
 * Call it before an import adds turns to conversations. It will hold the whole of each, and the other holders only what
 * is there now.
 */
export async function pinExtents(tx: Transaction, growerId: string, ids: string[]): Promise<void> {
  await tx.$executeRaw`
    WITH whole AS (DELETE FROM "Extent" WHERE "importId" = ${growerId} AND "conversationId" = ANY(${ids}::text[]))
    INSERT INTO "Extent" ("importId", "conversationId", "turnCount", fingerprint, metadata, agents)
    SELECT holder, id, "turnCount", fingerprint,
      coalesce("asImported" -> 'metadata', metadata), coalesce("asImported" -> 'agents', agents)
    FROM "Conversation" c, unnest("importId" || ARRAY(SELECT "importId" FROM "Repeat" WHERE "conversationId" = c.id)) holder
    WHERE id = ANY(${ids}::text[]) AND holder <> ${growerId}
    ON CONFLICT DO NOTHING`;
}
