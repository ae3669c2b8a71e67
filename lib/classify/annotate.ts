import { type Conversation, isMessage, type Turn } from "@/lib/transcript/conversation";
import { isScored, type ScoredTurn, type TurnResult, type UnclassifiedTurn } from "./contract";

export type AnnotatedTurn = Turn & Partial<ScoredTurn & UnclassifiedTurn>;

export type AnnotatedConversation = Omit<Conversation, "turns"> & { turns: AnnotatedTurn[] };

/** The native output: each message has `scores` and `flags`, or else `unclassified` with the reason. */
export function annotate(conversation: Conversation, results: TurnResult[]): AnnotatedConversation {
  return { ...conversation, turns: conversation.turns.map((turn, index) => annotateTurn(turn, results[index])) };
}

function annotateTurn(turn: Turn, result: TurnResult | undefined): AnnotatedTurn {
  if (!isMessage(turn)) return turn;
  // Not a spread: V8 would give each turn a shape of its own, which is slow to make and to write out.
  if (isScored(result)) return Object.assign({}, turn, result);
  return { ...turn, unclassified: result?.unclassified ?? "Not classified yet." };
}
