import { count, fileSize } from "@/lib/display";
import { type Agent, agentSchema, type Conversation, isMessage, type Turn } from "@/lib/transcript/conversation";
import type { Draft } from "../drafts/format";
import { BadRecordError } from "../errors";
import { MAX_MESSAGE_CHARACTERS, MAX_TURNS } from "../limits";
import { separateReasoning } from "../messages/reasoning";
import { TurnTimes } from "./turn-times";

/** Gives a draft what every imported conversation has, whatever its format. */
export function complete(draft: Draft, fallbackId: string, times = new TurnTimes()): Conversation {
  const turns = draft.isExport ? draft.turns : separateReasoning(draft.turns);
  checkLimits(turns);
  return {
    id: draft.id ?? fallbackId,
    metadata: draft.metadata,
    agents: listAgents(draft),
    turns: times.settle({ ...draft, turns }),
  };
}

export function checkLimits(turns: Turn[]): void {
  if (turns.length === 0) throw new BadRecordError("The conversation has no turns.");
  if (turns.length > MAX_TURNS) {
    throw new BadRecordError(
      `The conversation has ${count(turns.length)} turns, over the limit of ${count(MAX_TURNS)}.`,
    );
  }
  const tooLong = turns.findIndex(({ content }) => content.length > MAX_MESSAGE_CHARACTERS);
  if (tooLong !== -1) {
    throw new BadRecordError(`Turn ${tooLong + 1} is over the limit of ${fileSize(MAX_MESSAGE_CHARACTERS)}.`);
  }
}

/** Every speaker of a message, after those that are named. Of two entries with one name, the later fills in the earlier. */
export function listAgents({ agents, turns }: Pick<Draft, "agents" | "turns">): Agent[] {
  const byName = new Map<string, Agent>();
  for (const agent of agents) byName.set(agent.name, { ...agent, ...byName.get(agent.name) });
  for (const { speaker } of turns.filter(isMessage)) if (!byName.has(speaker)) byName.set(speaker, { name: speaker });
  // The schema puts keys in one order, so a conversation keeps its fingerprint when it is exported and read again.
  return [...byName.values()].map((agent) => agentSchema.parse(agent));
}
