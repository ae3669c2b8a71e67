import { type ConversationQuery, conversationQuerySchema } from "@/lib/api/routes/conversations";
import { NO_POINT } from "@/lib/api/routes/drift-point";
import type { Actor } from "../access/actor";
import { type Sql, sql } from "../db/client";
import { conversationFilter, matchingTurns } from "./filter";
import { type RunScope, scoresToFilter, visibleFlags, visibleScores } from "./visibility";

/**
 * A run under the page's filter. `q`, `agent`, `model`, `metadata`, `show` and the dates choose the conversations, and so each
 * rate's denominator. `turn` and `status` choose only which flags count, and `label` only what is in focus.
 * A point of the drift chart narrows only the table, since what is said of its few turns would hold by construction.
 */
export interface Selection extends RunScope {
  query: ConversationQuery;
  /** From `searchOnce`. Without it, each query searches for itself. */
  found?: Sql;
}

export const NO_FILTER = conversationQuerySchema.parse({});

export function choosesConversations({
  q,
  agent,
  model,
  role,
  tool,
  show,
  from,
  to,
  metadata,
  bounds,
}: ConversationQuery): boolean {
  return Boolean(q || agent || model || role || tool || show || from || to || metadata.length + bounds.length > 0);
}

/** Whether only some of a chosen conversation's flags count, so that its result's own totals will not do. */
export function choosesFlags({ agent, model, role, turn, status }: ConversationQuery): boolean {
  return Boolean(agent || model || role || turn || status);
}

export function isUnfiltered(query: ConversationQuery): boolean {
  return !choosesConversations(query) && !choosesFlags(query);
}

/** `visibleScores`, with only the chosen conversations. A WHERE or more joins may follow it. */
export function selectedScores(actor: Actor, { query, found, ...scope }: Selection): Sql {
  if (!choosesConversations(query)) return visibleScores(actor, scope);
  const chosen = conversationFilter(
    { ...query, ...NO_POINT, label: undefined, turn: undefined, status: undefined },
    found,
  );
  return sql`${scoresToFilter(actor, scope)} JOIN (SELECT) filter_holds ON ${chosen}`;
}

/** `visibleFlags`, with only the flags that count, of every label. Under "added" they are the turns that reviewers added. */
export function selectedFlags(actor: Actor, selection: Selection): Sql {
  const { query } = selection;
  if (isUnfiltered(query)) return visibleFlags(actor, selection);
  const score = query.status === "added" ? sql`1::float8` : sql`f.score`;
  return sql`(
    SELECT r."runId", c.id AS "conversationId", f.turn, f.label, ${score} AS score, f.agent
    FROM ${selectedScores(actor, selection)},
      LATERAL (SELECT f.* FROM ${matchingTurns({ ...query, ...NO_POINT, label: undefined })} OFFSET 0) f) f`;
}

/** Whether the turns of the agent at `place` among those of the conversation `c` count. */
export function isSelectedAgent({ agent: name, model, role }: ConversationQuery, place: Sql): Sql {
  if (!name && !model && !role) return sql`TRUE`;
  return sql`(${place} >= 0 AND c.agents -> ${place} @> ${JSON.stringify({ name, model, role })}::jsonb)`;
}
