import { type Sql, sql } from "./client";

/** A LIMIT that is hidden from the planner. If it expected no more rows than that, it would gather all before it took the first. */
export const fromIndex = (limit: number): Sql => sql`(SELECT ${limit}::int)`;
