import type { Transaction } from "../db/client";

/**
 * Call it before conversations are deleted for their age, so that no span keeps their text or brings them back. A trace
 * that is unread, or also part of a conversation that stays, is left to expire by itself.
 */
export async function forgetTraces(tx: Transaction, datasetId: string, ids: string[]): Promise<void> {
  await tx.$executeRaw`
    WITH going AS (SELECT array_agg(name) AS names FROM "TracedConversation" WHERE "conversationId" = ANY(${ids}::text[]))
    DELETE FROM "Trace" WHERE "datasetId" = ${datasetId} AND id = ANY(ARRAY(
      SELECT id FROM "Trace" t WHERE "datasetId" = ${datasetId} AND "waitingSince" IS NULL
        AND conversations && (SELECT names FROM going) AND NOT EXISTS (
          SELECT FROM "TracedConversation" WHERE "datasetId" = ${datasetId} AND name = ANY(t.conversations)
            AND "conversationId" <> ALL(${ids}::text[]))
      FOR UPDATE OF t SKIP LOCKED))`;
}
