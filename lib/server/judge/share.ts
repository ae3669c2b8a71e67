import { type Sql, sql } from "../db/client";

/** Over a `Result` and its run's `Judging`: whether the judge is to read it. A judge that teaches reads only some. */
export const isJudgesShare = sql`("Judging".teach IS NULL OR "Result"."conversationId" = ANY("Judging".chosen))`;

/** Over a `Judging`: whether some of its run's results are still to be done. */
export const hasPending = sql`EXISTS (SELECT FROM "Result" WHERE "Result"."runId" = "Judging"."runId" AND state = 'pending' OFFSET 0)`;

/** The same for the judge's share. The few that it teaches from are looked up, since a whole dataset may wait beside them. */
export const hasPendingShare = sql`CASE WHEN "Judging".teach IS NULL THEN ${hasPending} ELSE EXISTS (
  SELECT FROM unnest("Judging".chosen) chosen(id)
  WHERE (SELECT state FROM "Result" WHERE "runId" = "Judging"."runId" AND "conversationId" = chosen.id) = 'pending') END`;

/** For `nextRun`: a condition on the run's `Judging`, which is checked once and before any result is read. */
export function runIs(condition: Sql): Sql {
  return sql`EXISTS (SELECT FROM "Judging" WHERE "Judging"."runId" = run.id AND ${condition})`;
}

/** The conversations that wait, in an order that stays the same, and of which any start is a random sample. */
export function pendingIds(runId: string, condition: Sql): Sql {
  return sql`
    SELECT c.id FROM "Result" JOIN "Judging" USING ("runId") JOIN "Conversation" c ON c.id = "conversationId"
    WHERE "runId" = ${runId} AND state = 'pending' AND ${condition} ORDER BY c.fingerprint`;
}
