import type { Agent, Turn } from "@/lib/transcript/conversation";
import { ADDRESSEE, asName, asNames, asRound, findField, MODEL, PROMPT, ROLE, ROUND } from "../records/fields";
import type { JsonObject } from "../records/json";
import { type Part, partsOf, plainText } from "./content";
import type { Message } from "./messages";

/** These give one agent's point of view of a chat. They do not say what an agent's job is. */
const CHAT_ROLES = ["user", "assistant", "human", "ai", "model", "gpt", "agent"];

export function isAssistant(role: string): boolean {
  return ["assistant", "ai", "model", "gpt", "chatgpt", "bing", "bard"].includes(role);
}

/** Turns a list of messages into agents and turns. Any format that can find its messages ends here. */
export function toChat(messages: Message[]): { agents: Agent[]; turns: Turn[] } {
  const agents = new Map<string, Agent>();
  const assistants = new Set<string>();
  for (const { speaker, role, kind, record } of messages) {
    if (kind !== "message") continue;
    agents.set(speaker, { ...describeAgent(speaker, record), ...agents.get(speaker) });
    if (isAssistant(role)) assistants.add(speaker);
  }

  // With several assistants nothing says whose an unnamed prompt is, so it stays a turn.
  const onlyAssistant = assistants.size === 1 ? [...assistants][0] : undefined;
  // After a handoff, the prompt is still that of the assistant who began.
  const unnamedOwner = assistants.has("assistant") ? "assistant" : onlyAssistant;
  const started = new Set<string>();
  const toolsByCall = new Map<string | undefined, string>();
  const turns: Turn[] = [];
  let lastTool: string | undefined;
  for (const message of messages) {
    if (message.kind === "system" && message.role !== "event") {
      const owner = message.speaker.toLowerCase() === message.role ? unnamedOwner : message.speaker;
      const agent = owner === undefined || started.has(owner) ? undefined : agents.get(owner);
      if (agent) {
        agent.instructions = [agent.instructions, plainText(message.content)].filter(Boolean).join("\n\n");
        continue;
      }
    }
    started.add(message.speaker);
    for (const part of splitMessage(message)) {
      if (part.tool && part.callId) toolsByCall.set(part.callId, part.tool);
      if (part.kind === "tool_call") lastTool = part.tool;
      const calledTool = part.tool ?? (part.callId ? toolsByCall.get(part.callId) : lastTool);
      const speaker = part.kind === "tool_result" ? toolName(message, calledTool) : message.speaker;
      turns.push(toTurn(speaker, part, message));
    }
  }
  return { agents: [...agents.values()], turns };
}

export function describeAgent(name: string, record: JsonObject): Agent {
  const role = findField(record, ROLE, asName)?.value;
  const model = findField(record, MODEL, asName)?.value;
  const instructions = findField(record, PROMPT, asName)?.value;
  return {
    name,
    ...(role && !CHAT_ROLES.includes(role.toLowerCase()) && { role }),
    ...(model && { model }),
    ...(instructions && { instructions }),
  };
}

function splitMessage({ kind, content, record }: Message): Part[] {
  if (kind === "message") return partsOf(record, content);
  if (kind === "tool_result" && Array.isArray(content) && content.length > 0) {
    const parts = partsOf({}, content);
    if (parts.every((part) => part.kind === kind)) return parts;
  }
  return [{ kind, text: plainText(content), callId: asName(record.tool_call_id) }];
}

function toolName({ kind, speaker, role }: Message, calledTool: string | undefined): string {
  if (kind !== "tool_result") return calledTool ?? "tool";
  return speaker.toLowerCase() === role ? (calledTool ?? speaker) : speaker;
}

function toTurn(speaker: string, { kind, text }: Part, { record, time }: Message): Turn {
  const to = findField(record, ADDRESSEE, asNames)?.value;
  const round = findField(record, ROUND, asRound)?.value;
  const turn: Turn = { speaker, content: text, ...(to && { to }), ...(round !== undefined && { round }) };
  if (time) turn.time = time;
  if (kind !== "message") return { ...turn, kind };
  for (const key of ["labels", "unsure"] as const) {
    if (Array.isArray(record[key])) turn[key] = asNames(record[key]) ?? [];
  }
  return turn;
}
