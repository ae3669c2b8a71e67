import { type Flag, isScored, type TurnResult } from "@/lib/classify/contract";
import { isMessage, type Turn } from "@/lib/transcript/conversation";

export interface ShownMessage {
  index: number;
  speaker: string;
  content: string;
  flags: Flag[];
}

export interface Excerpt {
  datasetId: string;
  conversationId: string;
  run?: string;
  messages: ShownMessage[];
}

/** The messages on each side of a turn, with the flags of one label. The turn itself opens `after`. */
export function messagesAround(turns: Turn[], results: TurnResult[], at: number, label: string) {
  const messages = turns.flatMap(({ speaker, content, kind }, index): ShownMessage[] => {
    const result = results[index];
    const flags = isScored(result) ? result.flags.filter((flag) => flag.label === label) : [];
    return isMessage({ kind }) ? [{ index, speaker, content, flags }] : [];
  });
  return { before: messages.filter(({ index }) => index < at), after: messages.filter(({ index }) => index >= at) };
}
