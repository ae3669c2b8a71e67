import { min, zip } from "d3-array";
import { chatDraft } from "../drafts/chat-draft";
import type { Finding, Format, FormatReader } from "../drafts/format";
import { MessageLog } from "../drafts/message-log";
import { orProblem } from "../errors";
import { type Message, readMessages } from "../messages/messages";
import { isLangChainMessage } from "../messages/providers/langchain";
import { asName } from "../records/fields";
import { HeldRecords } from "../records/held";
import { isObject, type JsonObject } from "../records/json";
import type { SourceRecord } from "../records/records";
import { findStamp } from "../records/stamps";

interface Thread {
  line: number;
  position: string;
  fields: JsonObject;
  messages: Message[];
}

export const langChain: Format = {
  name: "LangChain",
  recognises: (value) => isObject(value) && (isDumpedMessage(value) || !!stateOf(value) || updatesOf(value).length > 0),
  open: () => new GraphLog(),
};

/** A bare `{type, content}` could be a line of anyone's log. */
function isDumpedMessage(value: JsonObject): boolean {
  return isLangChainMessage(value) && ("additional_kwargs" in value || !("content" in value));
}

function holdsMessages(value: unknown): value is JsonObject & { messages: unknown[] } {
  return isObject(value) && Array.isArray(value.messages) && value.messages.some(isLangChainMessage);
}

function stateOf(record: JsonObject) {
  const checkpoint = isObject(record.checkpoint) ? record.checkpoint : record;
  return [record, record.values, record.state, record.output, record.outputs, checkpoint.channel_values].find(
    holdsMessages,
  );
}

/** A streamed update has the new messages of each node, under the node's name. */
function updatesOf(record: JsonObject): [string, unknown[]][] {
  return Object.entries(record).flatMap(([node, update]): [string, unknown[]][] => {
    const messages = isObject(update) ? [update.messages].flat() : [];
    return messages.some(isLangChainMessage) ? [[node, messages]] : [];
  });
}

function threadId(record: JsonObject): string | undefined {
  const configurable = isObject(record.config) ? record.config.configurable : undefined;
  return asName(record.thread_id ?? (isObject(configurable) ? configurable.thread_id : undefined));
}

class GraphLog implements FormatReader {
  private readonly log = new MessageLog(withoutCopies);
  private readonly threads = new Map<string | undefined, Thread>();
  private readonly held = new HeldRecords();

  *add(source: SourceRecord): Generator<Finding> {
    const record = source.value as JsonObject;
    if (isDumpedMessage(record)) return yield* this.log.add(source);
    const state = stateOf(record);
    const messages = orProblem(source.line, () => (state ? readMessages(state.messages) : readUpdates(record)));
    if (!Array.isArray(messages)) return yield messages;

    // A checkpoint or an update keeps its time beside the messages.
    const savedAt = state === record ? undefined : (findStamp(record) ?? findStamp(record.checkpoint));
    for (const message of messages) message.time ??= savedAt;
    const id = threadId(record);
    if (id !== undefined || !state) this.held.add(source.characters);
    const fields = state ? { ...state, ...(id && { thread_id: id }) } : { thread_id: id };
    const thread = this.threads.get(id);
    if (thread && !state) {
      for (const message of messages) thread.messages.push(message);
    } else if (thread && isSameHistory(thread.messages, messages, id !== undefined)) {
      shareEarliestTimes(thread.messages, messages);
      // State history is listed newest first, and a stream oldest first.
      if (messages.length >= thread.messages.length) Object.assign(thread, { fields, messages });
    } else if (thread && id !== undefined && messages.every(({ record }) => asName(record.id))) {
      thread.messages = withoutCopies(thread.messages.concat(messages));
    } else {
      if (thread) yield toFinding(thread);
      this.threads.set(id, { line: source.line, position: source.position, fields, messages });
    }
  }

  *finish(): Generator<Finding> {
    yield* this.log.finish();
    for (const thread of this.threads.values()) yield toFinding(thread);
  }
}

function readUpdates(record: JsonObject): Message[] {
  return updatesOf(record).flatMap(([node, values]) =>
    readMessages(values).map((message) => (message.speaker === "ai" ? { ...message, speaker: node } : message)),
  );
}

/** Whether one list is the start of the other. Two equal lists with no ids may be two runs. */
function isSameHistory(a: Message[], b: Message[], inOneThread: boolean): boolean {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  if (!inOneThread && a.length === b.length && !asName(a[0]?.record.id)) return false;
  const key = (message?: Message) => JSON.stringify([message?.record.id, message?.role, message?.content]);
  return shorter.every((message, index) => key(message) === key(longer[index]));
}

function shareEarliestTimes(some: Message[], others: Message[]): void {
  for (const copies of zip(some, others)) {
    const time = min(copies, (copy) => copy.time);
    for (const copy of copies) copy.time = time;
  }
}

/** As in LangGraph, a later message with the same id takes the earlier one's place. */
function withoutCopies(messages: Message[]): Message[] {
  return [...new Map(messages.map((message) => [asName(message.record.id) ?? message, message])).values()];
}

function toFinding({ line, position, fields, messages }: Thread): Finding {
  return {
    type: "draft",
    draft: chatDraft(fields, withoutCopies(messages), ["messages", "thread_id"]),
    line,
    position,
  };
}
