import { chatDraft } from "../drafts/chat-draft";
import type { Draft, Format } from "../drafts/format";
import { requestLog } from "../drafts/request-log";
import { type Message, readMessages } from "../messages/messages";
import { isResponsesItem } from "../messages/providers/responses";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { findStamp } from "../records/stamps";

export const openAiResponses: Format = {
  name: "OpenAI Responses",
  recognises: (value) => isObject(value) && (isRunState(value) || isExchange(flatten(value))),
  open: () =>
    requestLog(
      (value) => (isRunState(value as JsonObject) ? readRunState : readExchange)(value as JsonObject),
      (value) => isObject(value) && ("model" in value || "request" in value),
    ),
};

function flatten(record: JsonObject): JsonObject {
  const { request, response, ...rest } = record;
  return isObject(request) || isObject(response)
    ? Object.assign(rest, ...[response, request].filter(isObject))
    : record;
}

function isExchange({ input, output, items, messages }: JsonObject): boolean {
  if (Array.isArray(messages)) return false;
  const isItem = (item: unknown) => isResponsesItem(item) || (isObject(item) && "role" in item && "content" in item);
  return [input, output, items].some((list) => Array.isArray(list) && list.some(isItem));
}

function itemsOf(value: unknown, role: string): unknown[] {
  if (Array.isArray(value)) return value;
  return typeof value === "string" && value ? [{ role, content: value }] : [];
}

function readExchange(value: JsonObject): Draft {
  const record = flatten(value);
  const items = [itemsOf(record.input, "user"), itemsOf(record.items, "user"), itemsOf(record.output, "assistant")];
  const usedKeys = ["input", "items", "output", "output_text", "instructions"];
  const prompt = typeof record.instructions === "string" ? record.instructions : undefined;
  return chatDraft(record, readMessages(items.flat()), usedKeys, prompt);
}

function isRunState(record: JsonObject): boolean {
  return "$schemaVersion" in record && ("original_input" in record || "originalInput" in record);
}

function readRunState(state: JsonObject): Draft {
  const generated = itemsOf(state.generated_items ?? state.generatedItems, "assistant");
  const session = itemsOf(state.session_items ?? state.sessionItems, "assistant");
  const wrapped = (session.length >= generated.length ? session : generated)
    .filter(isObject)
    .filter(({ type }) => type !== "tool_approval_item");
  const keys = new Set(wrapped.map((item) => keyOf(rawItem(item))));
  keys.delete(undefined);
  const input = itemsOf(state.original_input ?? state.originalInput, "user").filter((item) => !keys.has(keyOf(item)));

  const draft = chatDraft({}, [...readMessages(input), ...wrapped.flatMap(readWrapped)], []);
  const targets = wrapped.flatMap((item) => agentName(item.target_agent ?? item.targetAgent) ?? []);
  return { ...draft, agents: [...draft.agents, ...targets.map((name) => ({ name }))] };
}

function rawItem(item: JsonObject): unknown {
  return item.raw_item ?? item.rawItem;
}

function agentName(agent: unknown): string | undefined {
  return asName(isObject(agent) ? agent.name : agent);
}

function keyOf(item: unknown): string | undefined {
  const id = isObject(item) ? asName(item.call_id ?? item.callId ?? item.id) : undefined;
  // The SDK gives this id to every item from a model that has no ids.
  return isObject(item) && id && id !== "__fake_id__" ? `${asName(item.type)} ${id}` : undefined;
}

function readWrapped(item: JsonObject): Message[] {
  const name = agentName(item.agent);
  return readMessages([rawItem(item)]).map((message) => ({
    ...message,
    speaker: name && message.role === "assistant" ? name : message.speaker,
    time: message.time ?? findStamp(item),
  }));
}
