import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { rollup } from "d3-array";
import { keptStart } from "@/lib/import/traces/cut-short";
import { type Conversation, isMessage, type Turn } from "@/lib/transcript/conversation";

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 12);

/** Enough of a stored turn to know it again: how its wording may yet change, its words, and the whole of it. */
export function markOf(turn: Turn): string {
  const form = isMessage(turn) ? (keptStart(turn.content) ? "cut" : "message") : turn.kind;
  return `${form} ${digest([turn.kind, turn.content])} ${digest([turn.kind, turn.content, turn.speaker, Date.parse(turn.time ?? "")])}`;
}

/** Whether the turns, as the spans now give them, only go on from those that were stored. */
export function continues(marks: string[], turns: Turn[]): boolean {
  return marks.length <= turns.length && marks.every((mark, index) => mark === markOf(turns[index] as Turn));
}

/**
 * The turns that are not among the stored ones under any speaker or in any place. A tool's traffic and a text that was
 * cut short can be worded differently by a later span, so such a stored turn with no match stands for one of its kind.
 */
export function notStored(marks: string[], turns: Turn[]): Turn[] {
  const wordsOf = (mark: string) => mark.slice(0, mark.lastIndexOf(" "));
  const spare = rollup(marks, (same) => same.length, wordsOf);
  const unmatched = turns.filter((turn) => !take(spare, wordsOf(markOf(turn))));
  const forms = new Map<string, number>();
  for (const [words, count] of spare) {
    const form = words.slice(0, words.indexOf(" "));
    forms.set(form, (forms.get(form) ?? 0) + count);
  }
  return unmatched.filter((turn) => !take(forms, isMessage(turn) ? "cut" : `${turn.kind}`));
}

function take(counts: Map<string, number>, key: string): boolean {
  const count = counts.get(key) ?? 0;
  if (count > 0) counts.set(key, count - 1);
  return count > 0;
}

export type Heading = Pick<Conversation, "agents" | "metadata">;

/** Whether the agents and metadata have at most been added to. */
export function keepsHeading(before: Heading, now: Heading): boolean {
  const isWithin = (part: object, whole: Record<string, unknown> | undefined) =>
    Object.entries(part).every(([key, value]) => isDeepStrictEqual(value, whole?.[key]));
  const agents = new Map(now.agents.map((agent) => [agent.name, agent]));
  return (
    isWithin(before.metadata, now.metadata) && before.agents.every((agent) => isWithin(agent, agents.get(agent.name)))
  );
}
