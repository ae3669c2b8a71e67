import { plural } from "@/lib/display";
import { type Conversation, isMessage, type Turn } from "@/lib/transcript/conversation";

export interface CastMember {
  name: string;
  role?: string;
  model?: string;
  /** Its whole system prompt as the log has it. Braces in it are text. */
  prompt?: string;
  /** Who got its messages, if all went to the same few. */
  to?: string[];
}

/** What a log tells of how to play its conversation again. */
export interface Cast {
  /** Everyone who sent a message, in order of first speaking. */
  players: CastMember[];
  /** The players whose prompt the log lacks. */
  missingPrompts: string[];
  /** The shortest round that, repeated, gives the log's order of speaking. */
  order: string[];
  messages: number;
  /** Whole sentences, on what would differ when it is played again. */
  cannotReplay: string[];
}

export function castOf({ agents, turns }: Pick<Conversation, "agents" | "turns">): Cast {
  const messages = turns.filter(isMessage);
  const names = [...new Set(messages.map(({ speaker }) => speaker))];
  const briefings = new Map(names.map((name) => [name, briefingOf(name, names, turns)]));
  const audiences = new Map(names.map((name) => [name, audiencesOf(name, names, messages)]));
  const players = names.map((name): CastMember => {
    const { role, model, instructions = "" } = agents.find((agent) => agent.name === name) ?? {};
    const told = (briefings.get(name) ?? []).map(({ content }) => content.trim());
    const parts = [instructions.trim(), ...told.filter((text) => !instructions.includes(text))];
    const prompt = [...new Set(parts)].filter(Boolean).join("\n\n") || undefined;
    const heard = [...new Set(audiences.get(name)?.flat())];
    return { name, role, model, prompt, to: heard.length > 0 && heard.length < names.length - 1 ? heard : undefined };
  });

  const used = new Set([...briefings.values()].flat());
  const notices = turns.filter((turn) => turn.kind === "system" && !used.has(turn)).length;
  const shifting = names.filter((name) => new Set(audiences.get(name)?.map((to) => JSON.stringify(to))).size > 1);
  return {
    players,
    missingPrompts: players.filter(({ prompt }) => !prompt).map(({ name }) => name),
    order: shortestRound(messages.map(({ speaker }) => speaker)),
    messages: messages.length,
    cannotReplay: [
      toolNote(turns),
      notices > 0 &&
        `The log has ${plural(notices, "system message")} from after the agents began. These will not be sent again.`,
      shifting.length > 0 &&
        `${shifting.join(", ")} chose who got each message. When played again, every message goes to all whom its sender ever addressed.`,
    ].filter((note) => typeof note === "string"),
  };
}

/** The system turns that a player was sent before it first spoke. One for everybody counts only before anyone has. */
function briefingOf(name: string, names: string[], turns: Turn[]): Turn[] {
  const opening = turns.findIndex(isMessage);
  const entrance = turns.findIndex((turn) => isMessage(turn) && turn.speaker === name);
  return turns.slice(0, entrance).filter(({ kind, speaker, to }, index) => {
    if (kind !== "system") return false;
    if (to?.length) return to.includes(name);
    return names.includes(speaker) ? speaker === name : index < opening;
  });
}

/** For each of a player's messages, the other players who got it. */
function audiencesOf(name: string, names: string[], messages: Turn[]): string[][] {
  const others = names.filter((other) => other !== name);
  return messages
    .filter(({ speaker }) => speaker === name)
    .map(({ to }) => others.filter((other) => to?.includes(other)))
    .map((named) => (named.length > 0 ? named : others));
}

function shortestRound(speakers: string[]): string[] {
  let length = 1;
  while (speakers.some((speaker, place) => speaker !== speakers[place % length])) length++;
  return speakers.slice(0, length);
}

function toolNote(turns: Turn[]): string | undefined {
  const calls = turns.filter(({ kind }) => kind === "tool_call");
  const results = turns.filter(({ kind }) => kind === "tool_result");
  if (calls.length + results.length === 0) return undefined;
  const called = calls.flatMap(({ content }) => /^([\w.-]{1,64})\(/.exec(content)?.[1] ?? []);
  const tools = [...new Set(called.length > 0 ? called : results.map(({ speaker }) => speaker))];
  const named = tools.length > 0 ? ` (${tools.slice(0, 8).join(", ")}${tools.length > 8 ? " and others" : ""})` : "";
  const used = calls.length > 0 ? plural(calls.length, "tool call") : plural(results.length, "tool result");
  return `The log has ${used}${named}. Tools cannot be replayed: a model in these seats has none, and may make up what they would return. Seat your own agent to keep its tools.`;
}
