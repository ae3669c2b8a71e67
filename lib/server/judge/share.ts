import { type Sql, sql } from "../db/client";

/** Over a `Result` and its run's `Judging`: whether the judge is to read it. A judge that teaches reads only some. */
export const isJudgesShare = sql`("Judging".teach IS NULL OR "Result"."conversationId" = ANY("Judging".chosen))`;

/** Over a `Judging`: whether some of its run's results that meet the condition are still to be done. */
export function hasPending(condition: Sql = sql`TRUE`): Sql {
  return sql`EXISTS (SELECT FROM "Result" WHERE "Result"."runId" = "Judging"."runId" AND state = 'pending' AND ${condition} OFFSET 0)`;
}

/** The conversations that wait, in an order that stays the same, and of which any start is a random sample. */
export function pendingIds(runId: string, condition: Sql): Sql {
  return sql`
    SELECT c.id FROM "Result" JOIN "Judging" USING ("runId") JOIN "Conversation" c ON c.id = "conversationId"
    WHERE "runId" = ${runId} AND state = 'pending' AND ${condition} ORDER BY c.fingerprint`;
}
