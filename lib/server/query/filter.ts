import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { Prisma, type Sql, sql } from "../db/client";
import { addedTurns, hasYes, statusOfFlag } from "./rulings";
import { holdsWords } from "./search";
import { flagOfResult } from "./visibility";

const SHOW_SQL: Record<NonNullable<ConversationQuery["show"]>, Sql> = {
  flagged: sql`r."flagCount" > 0`,
  clean: sql`r.state = 'classified' AND r."flagCount" = 0`,
  unclassified: sql`coalesce(r.state, 'pending') IN ('pending', 'unclassified')`,
  failed: sql`r.state = 'failed'`,
};

/** A condition on the `c` and `r` of `visibleScores`. */
export function conversationFilter(query: ConversationQuery): Sql {
  const { agent: name, model, show, metadata } = query;
  const conditions = [sql`TRUE`, ...metadata.map(({ key, value }) => sql`c.metadata ->> ${key} = ${value}`)];
  if (query.q) conditions.push(holdsWords(query.q));
  if (show) conditions.push(SHOW_SQL[show]);
  if (query.status === "added") conditions.push(hasYes);
  if (query.label || query.turn || query.status) {
    conditions.push(sql`EXISTS (SELECT FROM ${matchingTurns(query)})`);
  } else if (name || model) {
    conditions.push(sql`c.agents @> ${JSON.stringify([{ name, model }])}::jsonb`);
  }
  return Prisma.join(conditions, " AND ");
}

/**
 * A FROM clause and its WHERE: as `f`, the flags of `c` and `r` that the query matches, or else the added turns.
 * With a label, "agent" and "model" mean the one that was flagged, not just one present.
 */
export function matchingTurns({ label, turn, status, agent: name, model }: ConversationQuery): Sql {
  const isAdded = status === "added";
  const conditions = [isAdded ? sql`TRUE` : flagOfResult];
  if (label) conditions.push(sql`f.label = ${label}`);
  if (status && !isAdded) conditions.push(sql`${statusOfFlag} = ${status}`);
  if (turn) conditions.push(sql`f.turn = ${turn - 1}`);
  if (name || model) conditions.push(sql`c.agents -> f.agent @> ${JSON.stringify({ name, model })}::jsonb`);
  return sql`${isAdded ? addedTurns : sql`"Flag"`} f WHERE ${Prisma.join(conditions, " AND ")}`;
}
