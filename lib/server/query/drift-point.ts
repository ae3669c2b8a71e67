import { type DriftPointQuery, namesIn, spanIn, turnRange } from "@/lib/api/routes/drift-point";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { NO_VALUE } from "@/lib/transcript/metadata";
import { type Sql, sql } from "../db/client";

/** With more than this, the last line pools all but the commonest. */
export const MOST_LINES = 5;

/** The name of a chart's line for `agent`, which is one of the agents of the conversation `c`. */
export function lineOf(agent: Sql, split = "role"): Sql {
  if (split === "agent") return sql`(${agent} ->> 'name')`;
  if (split === "role") return sql`coalesce(nullif(${agent} ->> 'role', ''), ${agent} ->> 'name')`;
  const value =
    split === "model" ? sql`${agent} ->> 'model'` : sql`c.metadata ->> ${split.slice(METADATA_PREFIX.length)}::text`;
  return sql`coalesce(nullif(${value}, ''), ${NO_VALUE})`;
}

/** The conditions under which the flag `f` of the conversation `c` lies behind a point of the drift chart or of a trend. */
export function behindPoint({ ownTurn, during, split, line, otherThan }: DriftPointQuery): Sql[] {
  const name = lineOf(sql`c.agents -> f.agent`, split);
  const conditions: Sql[] = [];
  if (line) conditions.push(sql`${name} = ${line}`);
  if (otherThan) conditions.push(sql`${name} <> ALL(${namesIn(otherThan)}::text[])`);
  if (during) {
    const [start, end] = spanIn(during);
    conditions.push(sql`c."startedAt" >= ${start}::timestamptz AND c."startedAt" < ${end}::timestamptz`);
  }
  if (ownTurn) {
    const [from, to] = turnRange(ownTurn);
    conditions.push(sql`cardinality(array_positions(c.lanes[:f.turn + 1], f.agent)) BETWEEN ${from} AND ${to}`);
  }
  return conditions;
}
