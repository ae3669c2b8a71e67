import { chatDraft } from "../drafts/chat-draft";
import type { Finding, Format, FormatReader } from "../drafts/format";
import { orProblem } from "../errors";
import { readMessages } from "../messages/messages";
import { HeldRecords } from "../records/held";
import { isObject, type JsonObject } from "../records/json";
import type { Place } from "../records/record-splitter";
import type { SourceRecord } from "../records/records";
import { findStamp, stamped } from "../records/stamps";

interface Reply {
  model: unknown;
  stamp: string | undefined;
  blocks: Map<unknown, { start: JsonObject; text: string }>;
}

export const anthropicStream: Format = {
  name: "Anthropic stream",
  recognises: (value) =>
    isObject(value) &&
    typeof value.type === "string" &&
    (/^(message|content_block)_(start|delta|stop)$/.test(value.type) ||
      (value.type === "ping" && Object.keys(value).length === 1)),
  open: () => new EventStream(),
};

class EventStream implements FormatReader {
  private readonly streams = new Map<Place["array"], { line: number; position: string; replies: Reply[] }>();
  private readonly held = new HeldRecords();

  add({ value, line, position, array, characters }: SourceRecord): Finding[] {
    const event = value as JsonObject;
    if (event.type === "ping") return [];
    this.held.add(characters);
    const stream = this.streams.get(array) ?? { line, position, replies: [] };
    this.streams.set(array, stream);
    let reply = stream.replies.at(-1);
    if (!reply || event.type === "message_start") {
      const stamp = findStamp(event) ?? findStamp(event.message);
      reply = { model: isObject(event.message) ? event.message.model : undefined, stamp, blocks: new Map() };
      stream.replies.push(reply);
    }
    if (String(event.type).startsWith("content_block")) addToBlock(reply, event);
    return [];
  }

  *finish(): Generator<Finding> {
    for (const { line, position, replies } of this.streams.values()) {
      const draft = () => chatDraft({}, readMessages(replies.map(toChatMessage)), []);
      yield orProblem<Finding>(line, () => ({ type: "draft", draft: draft(), line, position }));
    }
  }
}

function addToBlock({ blocks }: Reply, { index, content_block: start, delta }: JsonObject): void {
  const block = blocks.get(index) ?? { start: isObject(start) ? start : { type: "text" }, text: "" };
  blocks.set(index, block);
  const text = isObject(delta) ? (delta.text ?? delta.thinking ?? delta.partial_json) : undefined;
  if (typeof text === "string") block.text += text;
}

function toChatMessage({ model, stamp, blocks }: Reply): JsonObject {
  const content = [...blocks.values()].map(({ start, text }) => {
    if ("name" in start) return { ...start, input: text || start.input };
    const first = start.text ?? start.thinking;
    return { ...start, text: (typeof first === "string" ? first : "") + text };
  });
  return stamped({ role: "assistant", model, content }, stamp);
}
