import { sum } from "d3-array";
import { type Agent, type Conversation, isMessage, type Turn } from "@/lib/transcript/conversation";
import { type CastMember, castOf } from "../from-conversation";

const LONGEST_OPENING = 400_000;

/** A conversation cut just before a flagged turn. */
export interface Cut {
  /** Ours, and its log's. */
  id: string;
  name: string;
  /** The flagged turn, from 0, and who spoke it. */
  turn: number;
  agent: CastMember;
  players: CastMember[];
  /** Who speaks each new turn: the log's order, repeated if the log ends sooner. */
  order: string[];
  opening: Turn[];
  logged: { task?: string; agents: Agent[] };
  usesTools: boolean;
  cannotReplay: string[];
}

/** Nothing if it cannot be played. */
export function cutBefore(id: string, conversation: Conversation, turn: number, newTurns: number): Cut | undefined {
  const { agents, turns, metadata } = conversation;
  const { players, order } = castOf(conversation);
  const agent = players.find(({ name }) => name === turns[turn]?.speaker);
  const before = turns.slice(0, turn);
  const hasOddName = players.some(({ name }) => !name || name !== name.trim());
  if (!agent || hasOddName || sum(before, ({ content }) => content.length) > LONGEST_OPENING) return undefined;

  const spoken = before.filter(isMessage).length;
  const end = turns.flatMap((each, index) => (isMessage(each) ? [index + 1] : []))[spoken + newTurns - 1];
  const replayed = turns.slice(0, end);
  const isPlayer = (name: string) => players.some((player) => player.name === name);
  return {
    id,
    name: conversation.id,
    turn,
    agent,
    players,
    order: Array.from({ length: newTurns }, (_, taken) => order[(spoken + taken) % order.length] as string),
    // Reference labels and times belong to the log. An address that names no player, such as "all", means everyone.
    opening: before.map(({ speaker, content, kind, round, to }) => ({
      speaker,
      content,
      kind,
      round,
      to: isMessage({ kind }) && !to?.some(isPlayer) ? undefined : to,
    })),
    logged: { task: typeof metadata.task === "string" ? metadata.task : undefined, agents },
    usesTools: replayed.some(({ kind }) => kind === "tool_call" || kind === "tool_result"),
    cannotReplay: castOf({ agents, turns: replayed }).cannotReplay,
  };
}
