import { conversationPerGroup } from "../drafts/conversation-per-group";
import type { Draft, Format } from "../drafts/format";
import { toChat } from "../messages/chat";
import { readMessages } from "../messages/messages";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { findStamp } from "../records/stamps";

export const a2a: Format = {
  name: "A2A",
  recognises: (value) => isObject(value) && isEvent(unwrap(value)),
  open: () =>
    conversationPerGroup({
      keyOf: (value) => contextOf(unwrap(value)) ?? taskOf(unwrap(value)),
      read: (values, id) => readContext(values.map(unwrap), id),
    }),
};

/** Takes off the JSON-RPC envelope, and version 1.0's wrapper named after the kind of event. */
function unwrap(value: JsonObject): JsonObject {
  const body = isObject(value.result) ? value.result : value;
  const inner = body.task ?? body.statusUpdate ?? body.artifactUpdate ?? body.message;
  return isObject(inner) && isEvent(inner) ? inner : body;
}

function isEvent(event: JsonObject): boolean {
  const status = asObject(event.status);
  if (Array.isArray(event.parts)) return Boolean((event.contextId ?? event.context_id) && idOf(event));
  if (Array.isArray(asObject(event.artifact).parts)) return true;
  if (!("state" in status)) return false;
  const holdsParts = [status.message, ...asObjects(event.history), ...asObjects(event.artifacts)].some((item) =>
    Array.isArray(asObject(item).parts),
  );
  return holdsParts || event.kind === "task" || "contextId" in event || "final" in event;
}

const contextOf = (event: JsonObject) => asName(event.contextId ?? event.context_id ?? event.sessionId);
const taskOf = (event: JsonObject) => asName(event.taskId ?? event.task_id ?? event.id);
const idOf = (message: JsonObject) => asName(message.messageId ?? message.message_id);

function readContext(events: JsonObject[], id: string | undefined): Draft {
  const messages = new Map<unknown, { role: string; parts: JsonObject[]; time?: string }>();
  const times = new Map<unknown, string | undefined>();
  const metadata: JsonObject = {};
  let newest: unknown;
  const put = (key: unknown, message: JsonObject) => {
    if (!messages.has(key)) newest = key;
    messages.set(key, toMessage(message));
  };
  for (const event of events) {
    const task = taskOf(event);
    const status = asObject(event.status);
    const history = Array.isArray(event.parts) ? [event] : asObjects(event.history);
    // Early versions have no message ids, so a message is known by its place in the task.
    for (const [index, message] of history.entries()) put(idOf(message) ?? `${task}:${index}`, message);
    for (const [index, artifact] of asObjects(event.artifacts ?? [event.artifact]).entries()) {
      const key = `${task}:artifact:${asName(artifact.artifactId ?? artifact.artifact_id ?? artifact.index) ?? index}`;
      const earlier = (event.append ?? artifact.append) ? messages.get(key) : undefined;
      if (earlier) appendChunk(earlier.parts, asObjects(artifact.parts));
      else put(key, artifact);
    }
    if (isObject(status.message)) {
      const last = history.at(-1);
      const isLast = last && JSON.stringify(last) === JSON.stringify(status.message);
      const place = last ? `${task}:${history.length - (isLast ? 1 : 0)}` : status;
      put(idOf(status.message) ?? place, status.message);
    }
    // A status is as old as the newest message that it came with.
    times.set(newest, times.get(newest) ?? findStamp(status) ?? findStamp(event));
    if (status.state) Object.assign(metadata, { ...asObject(event.metadata), task_id: task, state: status.state });
  }
  const timed = [...messages].map(([key, message]) => ({ ...message, time: message.time ?? times.get(key) }));
  return { id, metadata, ...toChat(readMessages(timed)) };
}

function toMessage(message: JsonObject) {
  const role = /user$/i.test(asName(message.role) ?? "") ? "user" : "agent";
  return { role, parts: asObjects(message.parts).map(toPart), time: findStamp(message) };
}

/** Tool traffic has no standard place, so it comes as data that says what it is. */
function toPart(part: JsonObject): JsonObject {
  const data = asObject(part.data);
  if (!/^tool[_-](call|result)$/.test(asName(data.type) ?? "")) return part;
  return { name: data.tool_name, id: data.tool_call_id, ...data };
}

/** A chunk can end in the middle of a word, so text is joined with nothing between. */
function appendChunk(parts: JsonObject[], chunk: JsonObject[]): void {
  for (const part of chunk) {
    const last = parts.at(-1);
    if (typeof last?.text === "string" && typeof part.text === "string") last.text += part.text;
    else parts.push(part);
  }
}
