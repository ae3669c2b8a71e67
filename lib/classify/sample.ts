import type { Conversation } from "@/lib/transcript/conversation";
import { fingerprint } from "@/lib/transcript/fingerprint";
import type { ClassifierInput } from "./contract";
import { toClassifierInput } from "./input";

export const SAMPLE_CONVERSATIONS = 300;
export const SAMPLE_TURNS = 40;
const SAMPLE_CHARACTERS = 4000;

/** The part of a conversation that `prepare` sees, so that a sample fits in memory whatever the dataset holds. */
export function toSampled(conversation: Conversation): ClassifierInput {
  const input = toClassifierInput(conversation);
  const turns = input.turns
    .slice(0, SAMPLE_TURNS)
    .map((turn) => ({ ...turn, content: turn.content.slice(0, SAMPLE_CHARACTERS) }));
  // A slice of a string keeps the whole of it in memory, and a clone does not.
  return structuredClone({ ...input, turns });
}

/** The conversations with the lowest fingerprints. The server draws the same sample in SQL. */
export async function drawSample(
  conversations: Iterable<Conversation> | AsyncIterable<Conversation>,
): Promise<ClassifierInput[]> {
  const kept: { key: string; input: ClassifierInput }[] = [];
  for await (const conversation of conversations) {
    const key = fingerprint(conversation);
    const later = kept.findIndex((entry) => entry.key > key);
    const place = later === -1 ? kept.length : later;
    if (place < SAMPLE_CONVERSATIONS) kept.splice(place, 0, { key, input: toSampled(conversation) });
    if (kept.length > SAMPLE_CONVERSATIONS) kept.pop();
  }
  return kept.map((entry) => entry.input);
}
