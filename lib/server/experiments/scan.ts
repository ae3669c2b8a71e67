import type { TurnResult } from "@/lib/classify/contract";
import type { Conversation } from "@/lib/transcript/conversation";
import type { Actor } from "../access/actor";
import { resultsOrReason } from "../conversations/results";
import { scanConversations } from "../conversations/scan";
import { db, sql } from "../db/client";
import type { TrialState } from "../db/generated/enums";
import { findScope } from "../query/dataset";
import { findExperiment } from "./find";

export interface PlayedTrial {
  /** Ours, for links. The conversation's own id and metadata are its trial's. */
  id: string;
  conversation: Conversation;
  /** One a turn. A message that has not been scored has `unclassified`. */
  results: TurnResult[];
  isScored: boolean;
}

/**
 * The conversations played so far, a portion in memory at a time, scored by the main run unless another is named. Failed
 * trials have none, and those that the actor must audit blind are left out.
 */
export async function* scanExperiment(actor: Actor, id: string, runId?: string): AsyncGenerator<PlayedTrial> {
  const { datasetId } = await findExperiment(actor, id);
  const isPlayed = sql`c.id IN (SELECT "conversationId" FROM "Trial" WHERE "experimentId" = ${id})`;
  for await (const row of scanConversations(actor, await findScope(actor, datasetId, runId), isPlayed)) {
    const { conversation } = row;
    const results = resultsOrReason(conversation, row);
    yield { id: row.id, conversation, results, isScored: row.state === "classified" };
  }
}

interface TrialRow {
  metadata: Record<string, unknown>;
  state: TrialState;
  error: string | null;
}

/** Every trial in the order planned, so that an answer can say how many of each arm wait or have failed. */
export async function listTrials(actor: Actor, id: string): Promise<TrialRow[]> {
  await findExperiment(actor, id);
  return db().$queryRaw<TrialRow[]>`
    SELECT plan -> 'metadata' AS metadata, state, error FROM "Trial" WHERE "experimentId" = ${id} ORDER BY position`;
}
