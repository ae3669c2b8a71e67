import type { Ruling } from "@/lib/review/verdict";
import type { Conversation } from "@/lib/transcript/conversation";
import type { Actor } from "../access/actor";
import { db, type Sql } from "../db/client";
import { rulingsOfConversation } from "../query/rulings";
import { scoredBy } from "../query/scored-by";
import { type RunScope, visibleScores } from "../query/visibility";
import { loadConversations } from "./load";
import { inPortions } from "./portions";
import type { StoredResult } from "./results";

const PAGE = 25;

type Row = StoredResult & { id: string; rulings: Ruling[] };

export type Scanned = Row & { conversation: Conversation };

/** Whole conversations that meet a condition on `c` and `r`, in the order of import and a few at a time. */
export async function* scanConversations(actor: Actor, scope: RunScope, condition: Sql): AsyncGenerator<Scanned> {
  const scores = visibleScores(actor, scope);
  // Chosen once, since the planner would apply the condition to all that remain for every page.
  const chosen = await db().$queryRaw<
    { id: string }[]
  >`SELECT c.id FROM ${scores} WHERE ${condition} ORDER BY c.position`;
  const chosenIds = chosen.map(({ id }) => id);
  for await (const ids of inPortions(chosenIds, PAGE)) {
    const rows = await db().$queryRaw<Row[]>`
      SELECT c.id, r.state, r.reason, r.turns, ${scoredBy} AS "scoredBy", ${rulingsOfConversation} AS rulings
      FROM ${scores} WHERE c.id = ANY(${ids}::text[]) ORDER BY c.position`;
    const conversations = await loadConversations(ids);
    for (const row of rows) {
      const conversation = conversations.get(row.id);
      if (conversation) yield { ...row, conversation };
    }
  }
}
