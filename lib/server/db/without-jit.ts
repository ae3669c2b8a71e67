import { db, type Sql, sql } from "./client";

/** For the rest of the transaction. */
export const JIT_OFF = sql`SELECT set_config('jit', 'off', true)`;

/**
 * For a query that makes many cheap look-ups. The planner charges each with subqueries that run only once, and then spends
 * a second compiling what takes milliseconds to run.
 */
export async function queryWithoutJit<Row>(query: Sql): Promise<Row[]> {
  const [, rows] = await db().$transaction([db().$queryRaw(JIT_OFF), db().$queryRaw<Row[]>(query)]);
  return rows;
}
