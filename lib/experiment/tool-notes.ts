import { isMessage, type Turn } from "@/lib/transcript/conversation";

/**
 * A logged conversation's tools cannot be called again, but an agent went on from what they returned. This turns its own
 * calls and their results into messages to it alone. A result is the caller's, or with no call the next speaker's.
 */
export function withToolNotes(turns: Turn[], agent: string): Turn[] {
  let caller: string | undefined;
  return turns.flatMap((turn, index) => {
    const { kind, speaker, content, to } = turn;
    if (isMessage(turn)) caller = undefined;
    if (kind === "tool_call") caller = speaker;
    if (kind !== "tool_call" && kind !== "tool_result") return [turn];
    const owner = caller ?? to?.[0] ?? turns.slice(index).find(isMessage)?.speaker ?? agent;
    if (owner !== agent) return [];
    return [{ speaker: kind === "tool_call" ? "(Your tool call)" : "(The tool's result)", content, to: [agent] }];
  });
}
