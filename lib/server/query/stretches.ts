import { db, type Sql, sql } from "../db/client";

/**
 * Conditions on `c` that cut a dataset, as it is now, into stretches of `size` conversations in the order of import.
 * With LIMIT instead, the planner may filter and sort all that remain for every page.
 */
export async function stretchesOf(datasetId: string, size: number): Promise<Sql[]> {
  const stretches = await db().$queryRaw<{ first: number; last: number }[]>`
    SELECT min(position) AS first, max(position) AS last FROM (
      SELECT position, row_number() OVER (ORDER BY position) - 1 AS place FROM "Conversation" WHERE "datasetId" = ${datasetId}) c
    GROUP BY place / ${size}::int ORDER BY 1`;
  return stretches.map(({ first, last }) => sql`c.position BETWEEN ${first} AND ${last}`);
}
