import { db, sql } from "../db/client";
import { summedTallies, type TallyRow } from "../query/tallies";

export type Miscount = Omit<TallyRow, "stamp"> & { source: "tally" | "recount" };

/**
 * Counts every conversation, result and flag afresh, and returns the rows in which the tallies differ: none, if all is
 * well. It is one statement, so it may run while others write.
 */
export function findMiscounts(): Promise<Miscount[]> {
  return db().$queryRaw<Miscount[]>`
    WITH tally AS (
      SELECT "ownerId", kind, labels, count, turns, flags, queued, behind
      FROM (${summedTallies(sql`kind <> 'removals' AND "ownerId" IN (SELECT id FROM "Dataset" UNION ALL SELECT id FROM "Run")`)}) summed
      WHERE (count, turns, flags, queued, behind) <> (0, 0, 0, 0, 0)
    ), recount("ownerId", kind, labels, count, turns, flags, queued, behind) AS (
      SELECT "datasetId", 'conversations', '{}'::text[], count(*), sum("turnCount"), 0, 0, 0 FROM "Conversation" GROUP BY 1
      UNION ALL SELECT "runId", 'flags', ARRAY[label], count(*), 0, 0, 0, 0 FROM "Flag" GROUP BY "runId", label
      UNION ALL SELECT "runId", state::text, coalesce("flaggedLabels", '{}'), count(*),
        sum(CASE WHEN "queuedAt" IS NULL THEN 0 ELSE "unreadTurns" END), sum("flagCount"), count("queuedAt"),
        count(*) FILTER (WHERE "unreadTurns" > 0 AND "queuedAt" IS NULL)
      FROM "Result" GROUP BY 1, 2, 3
    )
    SELECT 'tally' AS source, * FROM (TABLE tally EXCEPT TABLE recount) surplus
    UNION ALL SELECT 'recount', * FROM (TABLE recount EXCEPT TABLE tally) missing`;
}
