import { chatDraft } from "../drafts/chat-draft";
import { conversationPerRecord } from "../drafts/format";
import { readMessages } from "../messages/messages";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { findStamp, stamped } from "../records/stamps";

const LISTS = ["conversations", "conversation", "items", "messages"];

export const shareGpt = conversationPerRecord({
  name: "ShareGPT",
  recognises: (value): value is JsonObject => isObject(value) && listKey(value) !== undefined,
  read(record) {
    const key = listKey(record) ?? "";
    const list = record[key] as unknown[];
    const assistant = list.some((item) => isObject(item) && item.from === "assistant") ? "assistant" : "gpt";
    const messages = readMessages(list.map((item) => toChatMessage(item, assistant)));
    return chatDraft(record, messages, [key, "system"], record.system);
  },
});

function listKey(record: JsonObject): string | undefined {
  return LISTS.find((key) => {
    const list = record[key];
    const fits = (item: unknown) =>
      isObject(item) && (("from" in item && "value" in item) || (key.startsWith("conv") && "role" in item));
    return Array.isArray(list) && list.some(fits);
  });
}

function toChatMessage(item: unknown, assistant: string): unknown {
  if (!isObject(item) || !("value" in item)) return item;
  const { from, value, ...rest } = item;
  const speaker = asName(from ?? rest.role);
  if (speaker === "function_call") return stamped({ role: assistant, content: [toolCall(value)] }, findStamp(item));
  if (speaker === "observation" || speaker === "function_response")
    return stamped({ role: "tool", content: value }, findStamp(item));
  const isModel = speaker === "gpt" || speaker === "assistant" || speaker === "tool";
  const content = isModel && typeof value === "string" ? splitTags(value) : value;
  // A label that is not a chat role is a name, and says nothing of the agent's job.
  const isRole = /^(human|user|gpt|assistant|system|tool)$/i.test(speaker ?? "");
  return { ...rest, [isRole ? "role" : "speaker"]: speaker, content };
}

/** Models write calls that are not valid JSON, so the arguments are kept as written. */
function toolCall(value: unknown): JsonObject {
  const text = typeof value === "string" ? value.trim() : JSON.stringify(value);
  const [, name, rest] = /^\{\s*"name":\s*"([\w.-]+)",\s*"arguments":(.*)\}$/s.exec(text) ?? [];
  return name ? { type: "tool_call", name, arguments: rest?.trim() } : { type: "tool_call", text };
}

/** Hermes writes tool traffic as tags in the text. A call that the model only thinks about is not one. */
function splitTags(text: string): unknown {
  const parts: JsonObject[] = [];
  const opening = /<(think|tool_call|tool_response)>/g;
  let done = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [, tag = ""] = match;
    const end = text.indexOf(`</${tag}>`, opening.lastIndex);
    if (end === -1) break;
    if (tag === "think") {
      opening.lastIndex = end;
      continue;
    }
    const inner = text.slice(opening.lastIndex, end).trim();
    parts.push({ type: "text", text: text.slice(done, match.index).trim() });
    parts.push(tag === "tool_call" ? toolCall(inner) : { type: "tool_result", text: inner });
    done = end + tag.length + 3;
    opening.lastIndex = done;
  }
  return done === 0 ? text : [...parts, { type: "text", text: text.slice(done).trim() }];
}
