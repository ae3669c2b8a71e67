import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { MOST_SOURCES } from "@/lib/experiment/replay/design";
import type { Actor } from "../access/actor";
import { db, sql } from "../db/client";
import { conversationFilter, matchingTurns } from "../query/filter";
import { listHidden, type RunScope, scoresToFilter } from "../query/visibility";

/**
 * The first flag that the filter matches in each conversation, or in the one that is named. Beyond the limit they are a
 * sample by fingerprint, which is random and the same each time. A replay copies its source's opening into a new
 * dataset, so a conversation that anyone has still to read blind is held back.
 */
export async function firstFlags(actor: Actor, scope: RunScope, query: ConversationQuery, conversationId?: string) {
  const blind = await listHidden(null, [scope.datasetId]);
  const rows = await db().$queryRaw<{ id: string; turn: number; isHeld: boolean; total: number; held: number }[]>`
    SELECT c.id, (SELECT min(f.turn) FROM ${matchingTurns(query)}) AS turn, c.id = ANY(${blind}::text[]) AS "isHeld",
      count(*) OVER ()::int AS total, count(*) FILTER (WHERE c.id = ANY(${blind}::text[])) OVER ()::int AS held
    FROM ${scoresToFilter(actor, scope)}
    WHERE ${conversationFilter(query)} AND ${conversationId ? sql`c.id = ${conversationId}` : sql`TRUE`}
    ORDER BY "isHeld", c.fingerprint, c.position LIMIT ${MOST_SOURCES}`;
  const { total = 0, held = 0 } = rows[0] ?? {};
  const flags = rows.filter(({ isHeld }) => !isHeld).map(({ id, turn }) => ({ id, turn }));
  return { flags, total, leftOut: { audit: held, sample: total - held - flags.length } };
}
