import type { Ruling } from "@/lib/review/verdict";
import type { Conversation } from "@/lib/transcript/conversation";
import type { Actor } from "../access/actor";
import { db, type Sql } from "../db/client";
import { readAhead } from "../db/read-ahead";
import { hasVerdicts, rulingsOfConversation } from "../query/rulings";
import { scoredBy } from "../query/scored-by";
import { stretchesOf } from "../query/stretches";
import { type RunScope, scoresToFilter } from "../query/visibility";
import { loadConversations } from "./load";
import { inPortions } from "./portions";
import type { StoredResult } from "./results";

const STRETCH = 5000;
const PAGE = 100;

type Row = StoredResult & { id: string; rulings: Ruling[] };

export type Scanned = Row & { conversation: Conversation };

/** Whole conversations that meet a condition on `c` and `r`, in the order of import and a few at a time. */
export async function* scanConversations(actor: Actor, scope: RunScope, condition: Sql): AsyncGenerator<Scanned> {
  const scores = scoresToFilter(actor, scope);
  async function* portions() {
    for (const stretch of await stretchesOf(scope.datasetId, STRETCH)) {
      const chosen = await db().$queryRaw<{ id: string }[]>`
        SELECT c.id FROM ${scores} WHERE ${stretch} AND ${condition} ORDER BY c.position`;
      yield* inPortions(
        chosen.map(({ id }) => id),
        PAGE,
      );
    }
  }
  const load = async (ids: string[]) => {
    const rows = await db().$queryRaw<(Row & { turns: string | null })[]>`
      SELECT c.id, r.state, r.reason, r.turns::text, ${scoredBy} AS "scoredBy",
        CASE WHEN ${hasVerdicts} THEN ${rulingsOfConversation} ELSE '[]' END AS rulings
      FROM ${scores} WHERE c.id = ANY(${ids}::text[]) ORDER BY c.position`;
    return { rows, conversations: await loadConversations(ids) };
  };
  for await (const { rows, conversations } of readAhead(portions(), load)) {
    for (const row of rows) {
      const conversation = conversations.get(row.id);
      // Parsed here, since Prisma would copy every value once more.
      if (conversation) yield { ...row, turns: row.turns && JSON.parse(row.turns), conversation };
    }
  }
}
