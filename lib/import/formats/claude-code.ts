import { conversationPerGroup } from "../drafts/conversation-per-group";
import type { Draft, Format } from "../drafts/format";
import { leftOnBranches } from "../messages/branches";
import { toChat } from "../messages/chat";
import { readMessages } from "../messages/messages";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { withoutRewound } from "./claude-code-rewinds";

/** Lines without a `uuid`, which say nothing about who spoke. */
const BOOKKEEPING =
  /^(file-history-.+|queue-operation|(custom|ai)-title|last-prompt|permission-mode|mode|agent-(name|color|setting)|tag|pr-link|.+-(snapshot|state))$/;
const SESSION_FIELDS = ["cwd", "gitBranch", "version", "slug"];

export const claudeCode: Format = {
  name: "Claude Code",
  spansFiles: true,
  recognises: (value) => isObject(value) && (isEntry(value) || isBookkeeping(value)),
  open: () => conversationPerGroup({ keyOf: (line) => asName(line.sessionId), read: readSession }),
};

function isEntry(line: JsonObject): boolean {
  return "uuid" in line && "type" in line && ("isSidechain" in line || ("parentUuid" in line && "sessionId" in line));
}

function isBookkeeping(line: JsonObject): boolean {
  if (line.type === "summary") return "leafUuid" in line;
  return BOOKKEEPING.test(asName(line.type) ?? "") && ("sessionId" in line || "messageId" in line);
}

function readSession(all: JsonObject[], id: string | undefined): Draft | undefined {
  const lines = [...new Map(all.map((line) => [line.uuid ?? line, line])).values()];
  const main = lines.filter((line) => !line.isSidechain);
  const kept = new Set(withoutRewound(main, isPrompt, isAside));
  const rewound = main.filter((line) => !kept.has(line));
  const messages = toMessages([...kept], "user", "assistant");
  const findCall = callFinder(main);
  const delegated = new Map<unknown, JsonObject[][]>();
  for (const chain of sidechains(lines)) {
    const call = findCall(chain[0] ?? {});
    const said = toMessages(chain, "assistant", asName(asObject(call?.input).subagent_type) ?? "subagent");
    if (!delegated.get(call)?.push(said)) delegated.set(call, [said]);
  }
  const ordered = messages
    .flatMap((message) => [message, ...asObjects(message.content).flatMap((call) => delegated.get(call)?.flat() ?? [])])
    .concat(delegated.get(undefined)?.flat() ?? []);
  if (ordered.length === 0) return undefined;
  const first = main.find(isEntry) ?? lines.find(isEntry) ?? {};
  const metadata = Object.fromEntries(SESSION_FIELDS.filter((key) => key in first).map((key) => [key, first[key]]));
  const adjustments = leftOnBranches(toMessages(rewound, "user", "assistant").length);
  return { id, metadata, ...toChat(readMessages(ordered)), adjustments };
}

/** The lines of each subagent run. Runs that are stored inline can interleave. */
function sidechains(lines: JsonObject[]): JsonObject[][] {
  const chains: JsonObject[][] = [];
  const byId = new Map<unknown, JsonObject[]>();
  for (const line of lines.filter(({ isSidechain }) => isSidechain)) {
    const chain = byId.get(line.agentId) ?? byId.get(line.parentUuid) ?? [];
    if (chain.push(line) === 1) chains.push(chain);
    for (const id of [line.uuid, line.agentId]) if (id) byId.set(id, chain);
  }
  return chains;
}

/** Finds the call that started a subagent from the subagent's first line. */
function callFinder(main: JsonObject[]): (first: JsonObject) => JsonObject | undefined {
  const byId = new Map<unknown, JsonObject>();
  const byAgent = new Map<unknown, JsonObject | undefined>();
  const byPrompt = new Map<unknown, JsonObject[]>();
  for (const line of main) {
    const { agentId } = asObject(line.toolUseResult);
    for (const block of blocksOf(line)) {
      if (agentId && !byAgent.get(agentId)) byAgent.set(agentId, byId.get(block.tool_use_id));
      const { prompt } = asObject(block.input);
      if (block.type !== "tool_use") continue;
      byId.set(block.id, block);
      if (prompt && !byPrompt.get(prompt)?.push(block)) byPrompt.set(prompt, [block]);
    }
  }
  return (first) => byAgent.get(first.agentId) ?? byPrompt.get(blocksOf(first)[0]?.text)?.shift();
}

function blocksOf(line: JsonObject): JsonObject[] {
  const { content } = asObject(line.message);
  return typeof content === "string" ? [{ type: "text", text: content }] : asObjects(content);
}

function toMessages(lines: JsonObject[], caller: string, agent: string): JsonObject[] {
  const messages: JsonObject[] = [];
  const replies = new Map<unknown, JsonObject[]>();
  for (const line of lines) {
    const { id, model } = asObject(line.message);
    const content = blocksOf(line);
    const { timestamp } = line;
    if (content.length === 0 || (line.type !== "user" && line.type !== "assistant")) continue;
    const reply = replies.get(id);
    if (reply) {
      for (const block of content) reply.push(block);
    } else if (isInjected(line) || model === "<synthetic>") {
      messages.push({ role: "system", name: "Claude Code", content, timestamp });
    } else if (line.type === "user") {
      const isBrief = line.isSidechain === true && content[0]?.type === "text";
      messages.push({ role: "user", name: caller, content, timestamp, ...(isBrief && { to: agent }) });
    } else {
      if (id) replies.set(id, content);
      messages.push({ role: "assistant", name: agent, model, content, timestamp });
    }
  }
  return messages;
}

function isPrompt(line: JsonObject): boolean {
  return line.type === "user" && !isInjected(line) && blocksOf(line).every(({ type }) => type !== "tool_result");
}

function isAside(line: JsonObject): boolean {
  return line.type === "user" ? isInjected(line) : line.type !== "assistant";
}

/** The program wrote it, though the line is filed under the user. */
function isInjected(line: JsonObject): boolean {
  if (line.isMeta || line.isCompactSummary) return true;
  return /^<(local-command-|bash-std|task-notification)/.test(asName(blocksOf(line)[0]?.text) ?? "");
}
