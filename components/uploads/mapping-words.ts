import type { Mapping } from "@/lib/import/mapping";

/** What the picker calls each part of a mapping. */
export const MAPPING_WORDS: Record<keyof Mapping, string> = {
  list: "List of messages",
  conversation: "Conversation",
  speaker: "Speaker",
  text: "Text",
  answer: "Answer",
  order: "Order",
  speakers: "Speakers",
  encoding: "Encoding",
};

export function describeMapping(mapping: Mapping): string {
  const keys = Object.keys(MAPPING_WORDS) as (keyof Mapping)[];
  return keys
    .filter((key) => mapping[key] !== undefined)
    .map((key) => `${MAPPING_WORDS[key].toLowerCase()}: ${[mapping[key]].flat().join(", ")}`)
    .join(" · ");
}
