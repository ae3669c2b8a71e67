import { max } from "d3-array";
import { expect, vi } from "vitest";
import { db, sql } from "@/lib/server/db/client";

/** The most rows that any one step of a plan handled. */
export function mostRows({ Plans = [], ...step }) {
  const each = step["Actual Rows"] + (step["Rows Removed by Filter"] ?? 0) + (step["Rows Removed by Join Filter"] ?? 0);
  return max([each * step["Actual Loops"], ...Plans.map(mostRows)]);
}

/**
 * The most rows that any one step handled, in the raw queries of `read`. They are run again to count, with so little
 * memory that a few thousand rows outgrow it as a large dataset's do. Indexes are used where there are any, since the
 * planner would read whole the small tables that other tests have left.
 */
export async function mostRowsIn(read) {
  const spy = vi.spyOn(db(), "$queryRaw");
  await read();
  const queries = spy.mock.calls.map(([first, ...values]) => (Array.isArray(first) ? sql(first, ...values) : first));
  spy.mockRestore();
  expect(queries).not.toHaveLength(0);
  const counts = [];
  for (const query of queries) {
    const [, [explained]] = await db().$transaction([
      db().$executeRaw`SELECT set_config('work_mem', '64kB', true), set_config('enable_seqscan', 'off', true)`,
      db().$queryRaw`EXPLAIN (ANALYZE, FORMAT JSON) ${query}`,
    ]);
    counts.push(mostRows(explained["QUERY PLAN"][0].Plan));
  }
  return max(counts);
}
