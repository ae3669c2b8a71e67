import type { Actor } from "../access/actor";
import { db, type Sql, sql } from "../db/client";
import { findDataset } from "../query/dataset";
import { hasVerdicts } from "../query/rulings";

/** Whether the last turn of the conversation `c` is older than so many days. A turn with no time goes by its arrival. */
export function isOlderThan(days: number): Sql {
  const cutoff = sql`now() - make_interval(hours => 24 * ${days}::int)`;
  return sql`c."startedAt" < ${cutoff} AND NOT EXISTS (
    SELECT FROM "Turn" WHERE "conversationId" = c.id
      AND coalesce(time, CASE index WHEN c."turnCount" - 1 THEN c."grownAt" END) >= ${cutoff})`;
}

export const isSpared = sql`(${hasVerdicts} OR EXISTS (SELECT FROM "AuditItem" WHERE "conversationId" = c.id))`;

/** What keeping only the last `days` would delete now. */
export async function previewRetention(actor: Actor, datasetId: string, { days }: { days: number }) {
  await findDataset(actor, datasetId, "editor");
  const [counts] = await db().$queryRaw<[{ deleted: number; spared: number }]>`
    SELECT count(*) FILTER (WHERE NOT spared)::int AS deleted, count(*) FILTER (WHERE spared)::int AS spared
    FROM (SELECT ${isSpared} AS spared FROM "Conversation" c WHERE "datasetId" = ${datasetId} AND ${isOlderThan(days)}) old`;
  return counts;
}
