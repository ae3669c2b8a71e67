import type { Ruling } from "@/lib/review/verdict";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { notFound } from "../errors";
import { findScope } from "../query/dataset";
import { rulingsOfConversation } from "../query/rulings";
import { scoredBy } from "../query/scored-by";
import { type Start, startColumns } from "../query/start";
import { visibleScores } from "../query/visibility";
import { ConfirmedTurns } from "./confirmed";
import { loadConversations } from "./load";
import { resultsOrReason, type StoredResult } from "./results";

export type ConversationDetail = Awaited<ReturnType<typeof getConversation>>;

export async function getConversation(actor: Actor, datasetId: string, id: string, runId?: string) {
  const scope = await findScope(actor, datasetId, runId);
  const [stored] = await db().$queryRaw<(StoredResult & Start & { rulings: Ruling[] })[]>`
    SELECT r.state, r.reason, r.turns, ${scoredBy} AS "scoredBy", ${rulingsOfConversation} AS rulings, ${startColumns}
    FROM ${visibleScores(actor, scope)} WHERE c.id = ${id}`;
  const conversation = stored && (await loadConversations([id])).get(id);
  if (!stored || !conversation) throw notFound("conversation");
  const { state, reason, rulings } = stored;
  return {
    id,
    datasetName: scope.datasetName,
    conversation,
    startedAt: stored.startedAt,
    startedFrom: stored.startedFrom,
    state,
    reason,
    scoredBy: stored.scoredBy ?? null,
    rulings,
    results: await new ConfirmedTurns(actor).quoteIn(resultsOrReason(conversation, stored)),
  };
}
