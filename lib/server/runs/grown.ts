import type { Conversation } from "@/lib/transcript/conversation";
import { loadConversations } from "../conversations/load";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import type { Outcome } from "./store-results";

/** A turn keeps the score that the run first gave it, even if a role that came later would change that. */
export async function withEarlierScores(runId: string, outcomes: Outcome[]): Promise<Outcome[]> {
  const rows = await db().$queryRaw<{ id: string; turns: unknown }[]>`
    SELECT "conversationId" AS id, turns FROM "Result"
    WHERE "runId" = ${runId} AND "conversationId" = ANY(${outcomes.map(({ id }) => id)}::text[]) AND state <> 'pending'`;
  const earlier = new Map(rows.map(({ id, turns }) => [id, readJson("Result.turns", turns)]));
  return outcomes.map((outcome) => {
    const kept = earlier.get(outcome.id);
    if (!kept || "error" in outcome) return outcome;
    return { ...outcome, results: outcome.results.map((result, turn) => kept[turn] ?? result) };
  });
}

/** Conversations without the turns that they have gained since a paid run was asked to read them. */
export async function loadAsAsked(runId: string, ids: string[]): Promise<Map<string, Conversation>> {
  const conversations = await loadConversations(ids);
  const grown = await db().$queryRaw<{ id: string; turns: number }[]>`
    SELECT c.id, c."turnCount" - r."unreadTurns" AS turns FROM "Result" r JOIN "Conversation" c ON c.id = r."conversationId"
    WHERE r."runId" = ${runId} AND r."conversationId" = ANY(${ids}::text[]) AND r."unreadTurns" > 0`;
  for (const { id, turns } of grown) conversations.get(id)?.turns.splice(turns);
  return conversations;
}
