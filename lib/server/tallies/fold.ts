import { db, sql } from "../db/client";
import { isAmong } from "../db/is-among";

/** When a dataset counts as at rest, if nothing more is written to it. */
export const afterQuiet = sql`now() + interval '1 second'`;

/**
 * Replaces the rows that triggers have appended with their sums, drops those of what was deleted, and asks for new
 * summaries of the datasets that changed. It is one statement that alters no total, so any worker may run it or die in it.
 */
export async function foldTallies(): Promise<false> {
  if (!(await db().tally.findFirst({ where: { isFolded: false }, select: { id: true } }))) return false;
  await db().$executeRaw`
    WITH taken AS (
      DELETE FROM "Tally" WHERE id = ANY(ARRAY(
        SELECT id FROM "Tally" WHERE "ownerId" = ANY(ARRAY(SELECT DISTINCT "ownerId" FROM "Tally" WHERE NOT "isFolded"))
        FOR UPDATE SKIP LOCKED))
      RETURNING *
    ), owner AS MATERIALIZED (
      SELECT "ownerId", bit_xor(stamp) AS stamp, coalesce(
        (SELECT id FROM "Dataset" WHERE id = "ownerId"), (SELECT "datasetId" FROM "Run" WHERE id = "ownerId")) AS "datasetId"
      FROM taken GROUP BY 1
    ), folded AS (
      INSERT INTO "Tally" ("ownerId", kind, labels, count, turns, flags, queued, behind, stamp, "isFolded")
      SELECT "ownerId", kind, labels, sum(count), sum(turns), sum(flags), sum(queued), sum(behind), 0, TRUE FROM taken
      WHERE ${isAmong(sql`"ownerId"`, sql`SELECT "ownerId" FROM owner WHERE "datasetId" IS NOT NULL`)} GROUP BY 1, 2, 3
      HAVING (sum(count), sum(turns), sum(flags), sum(queued), sum(behind)) <> (0, 0, 0, 0, 0)
      UNION ALL SELECT "ownerId", 'notice', '{}', 0, 0, 0, 0, 0, stamp, TRUE FROM owner WHERE "datasetId" IS NOT NULL
    ), forgotten AS (
      DELETE FROM "Summarising" WHERE id = ANY(ARRAY(SELECT "ownerId" FROM owner WHERE "datasetId" IS NULL))
    )
    INSERT INTO "Summarising" (id, "dueAt")
    SELECT DISTINCT "datasetId", ${afterQuiet} FROM owner WHERE "datasetId" IS NOT NULL ORDER BY 1
    ON CONFLICT (id) DO UPDATE SET "dueAt" = excluded."dueAt"`;
  // Never "more to do": the pause lets rows gather.
  return false;
}
