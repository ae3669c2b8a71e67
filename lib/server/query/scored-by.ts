import type { ScorerCounts } from "@/lib/classify/scored-by";
import { sql, type Transaction } from "../db/client";

/** Which scored the result `r`, if it is done and its run is one where a judge taught the classifier. Otherwise null. */
export const scoredBy = sql`(
  SELECT CASE WHEN r."conversationId" = ANY(chosen) THEN 'judge' ELSE 'tuned' END
  FROM "Judging" WHERE "Judging"."runId" = r."runId" AND teach IS NOT NULL AND r.state <> 'pending')`;

/** By run, for runs where a judge taught the classifier. */
export async function countScorers(tx: Transaction, runIds: string[]): Promise<Map<string, ScorerCounts>> {
  if (runIds.length === 0) return new Map();
  const rows = await tx.$queryRaw<{ runId: string; judge: number; classified: number }[]>`
    SELECT j."runId",
      (SELECT count(*)::int FROM (SELECT DISTINCT unnest(j.chosen) AS id) chosen
        WHERE (SELECT state FROM "Result" WHERE "runId" = j."runId" AND "conversationId" = chosen.id) = 'classified') AS judge,
      (SELECT coalesce(sum(count), 0)::int FROM "Tally" WHERE "ownerId" = j."runId" AND kind = 'classified') AS classified
    FROM "Judging" j WHERE j."runId" = ANY(${runIds}::text[])`;
  return new Map(rows.map(({ runId, judge, classified }) => [runId, { judge, tuned: classified - judge }]));
}
