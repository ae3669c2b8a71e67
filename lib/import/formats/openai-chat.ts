import { chatDraft } from "../drafts/chat-draft";
import type { Draft, Format } from "../drafts/format";
import { requestLog } from "../drafts/request-log";
import { readMessages } from "../messages/messages";
import { findReply, promptText } from "../messages/reply";
import { findConversationId, omit } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";

type ChatRecord = JsonObject & { messages: unknown[] };

/** Anthropic's requests are read here too: they differ only in their content parts. */
export const openAiChat: Format = {
  name: "OpenAI chat",
  recognises: (value) => chatRecord(value) !== undefined,
  open: () => requestLog(read, isRequest),
};

function chatRecord(value: unknown): ChatRecord | undefined {
  if (Array.isArray(value)) return { messages: value };
  if (!isObject(value)) return undefined;
  const key = ["request", "body", "params"].find((name) => isObject(value[name]));
  const record = key && !value.messages ? { ...omit(value, [key]), ...(value[key] as JsonObject) } : value;
  return Array.isArray(record.messages) ? { ...record, messages: record.messages } : undefined;
}

function isRequest(value: unknown): boolean {
  if (!isObject(value)) return false;
  return "request" in value || "max_tokens" in value || isSnapshot(value) || replyOf(value) !== undefined;
}

/** A session's whole history, saved again at each step. */
function isSnapshot(record: JsonObject): boolean {
  return ["step", "turn", "round"].some((key) => key in record) && findConversationId(record) !== undefined;
}

/** The newest reply is in the response, where a log kept it. */
function replyOf(value: unknown) {
  const record = chatRecord(value);
  return record && findReply(record, record.messages.at(-1));
}

function read(value: unknown): Draft {
  const record = chatRecord(value) ?? { messages: [] };
  const { key, reply = [] } = replyOf(record) ?? {};
  const usedKeys = ["messages", "system", ...(key ? [key] : [])];
  return chatDraft(record, readMessages([...record.messages, ...reply]), usedKeys, promptText(record.system));
}
