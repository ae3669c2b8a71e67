import type { Actor } from "../access/actor";
import { db, sql } from "../db/client";
import { notFound } from "../errors";
import { findScope } from "../query/dataset";
import { visibleScores } from "../query/visibility";

/**
 * A short text that changes when a dataset, or one of its conversations, gains turns, scores or alerts. It reads a few rows
 * however large the dataset is, so that an open page can ask every second.
 */
export async function getPulse(
  actor: Actor,
  datasetId: string,
  { conversation, run }: { conversation?: string; run?: string },
): Promise<{ pulse: string }> {
  const scope = await findScope(actor, datasetId, run);
  const [row] = await db().$queryRaw<{ pulse: string }[]>(
    conversation
      ? sql`SELECT md5(ROW(c."turnCount", c.bytes, r."runId", r.state, r."unreadTurns")::text) AS pulse
          FROM ${visibleScores(actor, scope)} WHERE c.id = ${conversation}`
      : sql`SELECT md5(ROW(count(*), sum(turns), max("lastTurnAt"),
            (SELECT ROW(id, "servedAt") FROM "Run" WHERE id = ${scope.runId}),
            (SELECT ROW(count(*), count("endedAt")) FROM "Alert" WHERE "monitorId" IN (SELECT id FROM "Monitor" WHERE "datasetId" = ${datasetId})),
            (SELECT ROW(stopped, "finishedAt") FROM "Experiment" WHERE "datasetId" = ${datasetId}),
            (SELECT min("queuedAt") FROM "Result" WHERE "runId" = ${scope.runId} AND "queuedAt" IS NOT NULL))::text) AS pulse
          FROM "Import" WHERE "datasetId" = ${datasetId}`,
  );
  if (!row) throw notFound("conversation");
  return row;
}
