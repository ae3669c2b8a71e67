import type { TurnResult } from "@/lib/classify/contract";
import { unclassifiedTurns } from "@/lib/classify/coverage";
import type { ScoredBy } from "@/lib/classify/scored-by";
import type { Conversation } from "@/lib/transcript/conversation";
import type { ResultState } from "../db/generated/enums";
import { readJson } from "../db/stored";

const CAME_LATER = "It came after this run last read the conversation.";
const failure = (reason: string | null) => `Classification failed: ${reason}`;

export interface StoredResult {
  /** Null when the run left this conversation out. */
  state: ResultState | null;
  /** For a classified conversation, why its latest turns could not be scored. */
  reason: string | null;
  scoredBy?: ScoredBy | null;
  /** As it comes from the database. */
  turns: unknown;
}

/** One result a turn. Where the run gave none, each message says why, so that it can never pass for clean. */
export function resultsOrReason(conversation: Conversation, stored: StoredResult): TurnResult[] {
  const results = readJson("Result.turns", stored.turns);
  if (!results) return unclassifiedTurns(conversation, why(stored));
  const later = stored.state === "classified" && stored.reason ? failure(stored.reason) : CAME_LATER;
  return unclassifiedTurns(conversation, later).map((unread, turn) => results[turn] ?? unread);
}

function why({ state, reason }: StoredResult): string {
  if (state === "failed") return failure(reason);
  return state === "pending" ? "Waiting to be classified." : "The run did not reach this conversation.";
}
