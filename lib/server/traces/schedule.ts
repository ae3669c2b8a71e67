import { BYTES_PER_MS } from "@/lib/otlp/settling";
import { db, type Sql, sql } from "../db/client";

const DELETED_AT_ONCE = 2000;

/** The soonest that the trace `t` is loaded again. */
export function nextLook(lookedAt: Sql): Sql {
  return sql`${lookedAt} + t.bytes / ${BYTES_PER_MS}::int * interval '1 ms'`;
}

/** When a trace's items are deleted. It is a whole minute, so that many go together. */
export function expiryOf(arrivedAt: Sql, matters: boolean): Sql {
  return sql`date_trunc('minute', ${arrivedAt}) + ${matters ? 24 : 1}::int * interval '1 hour'`;
}

/** Deletes expired traces that are part of no conversation. They need not be read first. */
export async function deleteUnusedTraces(datasetId: string): Promise<void> {
  await db().$transaction([
    db().$executeRaw`SELECT FROM "TraceFeed" WHERE id = ${datasetId} FOR NO KEY UPDATE`,
    db().$executeRaw`
      DELETE FROM "Trace" WHERE "datasetId" = ${datasetId} AND id = ANY(ARRAY(
        SELECT id FROM "Trace" WHERE "datasetId" = ${datasetId} AND "dueAt" <= now()
          AND "waitingSince" IS NULL AND conversations = '{}' LIMIT ${DELETED_AT_ONCE}))`,
  ]);
}
