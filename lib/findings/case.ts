import type { Agent, Conversation } from "@/lib/transcript/conversation";
import { lanesOf } from "@/lib/transcript/lanes";

/** Findings read at most this many conversations: those with the lowest fingerprints. */
export const MOST_CASES = 4000;
/** A longer value is free text. */
export const LONGEST_VALUE = 60;
/** Text is kept this far, since a task can name a scenario. */
export const TEXT_KEPT = 1000;
/** A call's turn starts with its tool's name. JavaScript and PostgreSQL read this pattern alike. */
export const TOOL_NAME = "^([A-Za-z_][A-Za-z0-9_.-]{0,59})[(]";

export interface Speaker extends Omit<Agent, "instructions"> {
  /** Its place among the conversation's agents. */
  place: number;
  /** Whether a filter on agents leaves its flags out. */
  ignored?: boolean;
}

/** All that findings need of one classified conversation. It holds no text of any turn. */
export interface Case {
  metadata: Record<string, string | number | boolean>;
  speakers: Speaker[];
  turns: number;
  tools: string[];
  /** At least the first flag of each label and agent. Turns count from 0. */
  flags: { label: string; agent: number; turn: number }[];
}

/** The cases, and the counts of all the conversations that they were drawn from. */
export interface Evidence {
  cases: Case[];
  classified: number;
  flagged: Record<string, number>;
}

export function toCase(conversation: Conversation, flags: { label: string; turn: number }[]): Case {
  const lanes = lanesOf(conversation);
  const pattern = new RegExp(TOOL_NAME);
  const calls = conversation.turns.filter(({ kind }) => kind === "tool_call");
  const firsts = new Map<string, Case["flags"][number]>();
  for (const { label, turn } of flags.toSorted((a, b) => b.turn - a.turn)) {
    firsts.set(`${lanes[turn]} ${label}`, { label, agent: lanes[turn] ?? -1, turn });
  }
  return {
    metadata: Object.fromEntries(
      Object.entries(conversation.metadata).flatMap(([key, value]): [string, Case["metadata"][string]][] => {
        if (typeof value === "string") return [[key, value.slice(0, TEXT_KEPT)]];
        return typeof value === "number" || typeof value === "boolean" ? [[key, value]] : [];
      }),
    ),
    speakers: conversation.agents
      .map(({ name, role, model }, place) => ({ name, role, model, place }))
      .filter(({ place }) => lanes.includes(place)),
    turns: conversation.turns.length,
    tools: [...new Set(calls.flatMap(({ content }) => pattern.exec(content)?.[1] ?? []))],
    flags: [...firsts.values()],
  };
}
