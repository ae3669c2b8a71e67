import { type Sql, sql } from "./client";

/**
 * `value IN (rows)`, always by one hash table. IS TRUE keeps the planner from making it a join that compares each with
 * each. The array hides the number of rows: if it expected them to outgrow `work_mem`, it would read them for each value.
 */
export const isAmong = (value: Sql, rows: Sql): Sql => sql`(${value} IN (SELECT unnest(ARRAY(${rows})))) IS TRUE`;
