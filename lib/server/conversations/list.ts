import type { ConversationQuery } from "@/lib/api/routes/conversations";
import type { ScoredBy } from "@/lib/classify/scored-by";
import type { Status } from "@/lib/review/verdict";
import type { Actor } from "../access/actor";
import { db, type Sql, sql } from "../db/client";
import type { ResultState } from "../db/generated/enums";
import { findScope } from "../query/dataset";
import { matchingTurns } from "../query/filter";
import { addedTurns, statusOfFlag } from "../query/rulings";
import { scoredBy } from "../query/scored-by";
import { type Found, firstFound } from "../query/search";
import { type Start, startColumns } from "../query/start";
import { flagOfResult, visibleScores } from "../query/visibility";
import { choosePage, PAGE_SIZE } from "./choose-page";

export interface ConversationRow extends Start {
  id: string;
  externalId: string;
  agents: string[];
  lanes: number[];
  state: ResultState | null;
  reason: string | null;
  scoredBy: ScoredBy | null;
  unscoredTurns: number[];
  /** How many of them came after the run last read it. */
  unreadTurns: number;
  flags: { turn: number; label: string; status: Status }[];
  /** Labels that reviewers confirmed on turns with no such flag. */
  added: { turn: number; label: string }[];
  /** The first flag or added turn that the filter matches. */
  matchedTurn: number | null;
  /** The first turn that holds the words searched for. */
  found: Found | null;
}

export interface ConversationPage {
  rows: ConversationRow[];
  total: number;
  page: number;
  pages: number;
}

export async function listConversations(
  actor: Actor,
  datasetId: string,
  query: ConversationQuery,
  found?: Sql,
): Promise<ConversationPage> {
  const scope = await findScope(actor, datasetId, query.run);
  const { positions, total } = await choosePage(actor, { ...scope, query, found });
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  if (query.page > pages) return listConversations(actor, datasetId, { ...query, page: pages }, found);
  const rows = await db().$queryRaw<ConversationRow[]>`
    SELECT c.id, c."externalId", jsonb_path_query_array(c.agents, '$[*].name') AS agents, c.lanes, r.state, r.reason,
      ${startColumns}, ${scoredBy} AS "scoredBy",
      coalesce(r."unscoredTurns", '{}') AS "unscoredTurns", coalesce(r."unreadTurns", 0) AS "unreadTurns",
      (SELECT coalesce(json_agg(json_build_object('turn', f.turn, 'label', f.label, 'status', ${statusOfFlag})
           ORDER BY f.turn, f.score DESC), '[]')
        FROM "Flag" f WHERE ${flagOfResult}) AS flags,
      (SELECT coalesce(json_agg(json_build_object('turn', f.turn, 'label', f.label) ORDER BY f.turn, f.label), '[]')
        FROM ${addedTurns} f) AS added,
      (SELECT min(f.turn) FROM ${matchingTurns(query)}) AS "matchedTurn",
      ${query.q ? firstFound(query.q) : sql`NULL`} AS found
    FROM ${visibleScores(actor, scope)}
    WHERE c.position = ANY(${positions}::int[])
    ORDER BY array_position(${positions}::int[], c.position)`;
  return { rows, total, page: query.page, pages };
}
