import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { namesPoint } from "@/lib/api/routes/drift-point";
import { MIN_PREFIX } from "@/lib/transcript/grouping";
import { momentsOf } from "@/lib/transcript/period";
import { Prisma, type Sql, sql } from "../db/client";
import { behindPoint } from "./drift-point";
import { addedTurns, hasYes, quickStatusOfFlag } from "./rulings";
import { holdsWords } from "./search";
import { flagOfResult } from "./visibility";

export const SHOW_SQL: Record<NonNullable<ConversationQuery["show"]>, Sql> = {
  flagged: sql`r."flagCount" > 0`,
  clean: sql`r.state = 'classified' AND r."flagCount" = 0 AND r."unreadTurns" = 0`,
  unclassified: sql`(coalesce(r.state, 'pending') IN ('pending', 'unclassified') OR r.state = 'classified' AND r."unreadTurns" > 0)`,
  failed: sql`r.state = 'failed'`,
};

function callsTool(tool: string): Sql {
  return sql`(-1 = ANY(c.lanes) AND EXISTS (
    SELECT FROM "Turn" WHERE "conversationId" = c.id AND kind = 'tool_call' AND starts_with(content, ${`${tool}(`}) OFFSET 0))`;
}

function isWithin({ prefix, key, value }: ConversationQuery["bounds"][number]): Sql {
  if (value.trim() === "" || !Number.isFinite(Number(value))) return sql`FALSE`;
  const own = sql`c.metadata -> ${key}::text`;
  return sql`(jsonb_typeof(${own}) = 'number'
    AND ${own} ${prefix === MIN_PREFIX ? sql`>=` : sql`<=`} ${String(Number(value))}::jsonb)`;
}

/** A condition on the `c` and `r` of `scoresToFilter`. `found` is from `searchOnce`. */
export function conversationFilter(query: ConversationQuery, found?: Sql): Sql {
  const { agent: name, model, role, show, metadata } = query;
  const conditions = [sql`TRUE`, ...metadata.map(({ key, value }) => sql`c.metadata ->> ${key} = ${value}`)];
  if (found) conditions.push(found);
  if (query.q && !found) conditions.push(holdsWords(query.q));
  if (query.tool && !found) conditions.push(callsTool(query.tool));
  conditions.push(...query.bounds.map(isWithin));
  const { start, end } = momentsOf(query);
  if (start) conditions.push(sql`c."startedAt" >= ${start.toISOString()}::timestamptz`);
  if (end) conditions.push(sql`c."startedAt" < ${end.toISOString()}::timestamptz`);
  if (show) conditions.push(SHOW_SQL[show]);
  if (query.status === "added") conditions.push(hasYes);
  if (query.label || query.turn || query.status || namesPoint(query)) {
    // OFFSET 0 makes it one look-up for each conversation, whatever the planner expects of the other conditions.
    conditions.push(sql`EXISTS (SELECT FROM ${matchingTurns(query)} OFFSET 0)`);
  } else if (name || model || role) {
    conditions.push(sql`c.agents @> ${JSON.stringify([{ name, model, role }])}::jsonb`);
  }
  return Prisma.join(conditions, " AND ");
}

/**
 * A FROM clause and its WHERE: as `f`, the flags of `c` and `r` that the query matches, or else the added turns.
 * With a label, "agent" and "model" mean the one that was flagged, not just one present.
 */
export function matchingTurns(query: ConversationQuery): Sql {
  const { status, agent: name, model, role } = query;
  const isAdded = status === "added";
  // Most conversations have no flag, and their results say so without a look-up.
  const ofResult = sql`r."flagCount" > 0 AND ${flagOfResult}`;
  const conditions = [isAdded ? sql`TRUE` : ofResult, ...behindPoint(query), ...flagConditions(query)];
  if (name || model || role)
    conditions.push(sql`c.agents -> f.agent @> ${JSON.stringify({ name, model, role })}::jsonb`);
  return sql`${isAdded ? addedTurns : sql`"Flag"`} f WHERE ${Prisma.join(conditions, " AND ")}`;
}

/** What the query asks of the flag `f` alone. */
export function flagConditions({ label, turn, status }: ConversationQuery): Sql[] {
  const conditions: Sql[] = [];
  if (label) conditions.push(sql`f.label = ${label}`);
  if (status && status !== "added") conditions.push(sql`${quickStatusOfFlag} = ${status}`);
  if (turn) conditions.push(sql`f.turn = ${turn - 1}`);
  return conditions;
}
