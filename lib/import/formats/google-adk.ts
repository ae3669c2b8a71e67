import { conversationPerGroup } from "../drafts/conversation-per-group";
import type { Draft, Format } from "../drafts/format";
import { toChat } from "../messages/chat";
import { readMessages } from "../messages/messages";
import { asName, metadataOf } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";

export const googleAdk: Format = {
  name: "Google ADK",
  recognises: (value) => isObject(value) && (isSession(value) || isEvent(value)),
  open: () =>
    conversationPerGroup({
      keyOf: (value, { array }) => (isSession(value) ? null : (sessionOf(value) ?? array)),
      read: (values) => {
        const [first = {}] = values;
        return readSession(isSession(first) ? first : { id: sessionOf(first), events: values });
      },
    }),
};

const sessionOf = (event: JsonObject) => asName(event.session_id ?? event.sessionId);

function isSession(value: JsonObject): boolean {
  return asObjects(value.events).some((event) => isEvent(event) || ("author" in event && partsIn(event).length > 0));
}

function isEvent(event: JsonObject): boolean {
  return (
    "author" in event && ("invocation_id" in event || "invocationId" in event) && typeof event.content !== "string"
  );
}

function partsIn(event: JsonObject): JsonObject[] {
  return asObjects(asObject(event.content).parts);
}

function readSession(session: JsonObject): Draft {
  const events = asObjects(session.events).filter((event) => !event.partial);
  const messages = [...new Map(events.map((event) => [event.id || event, event])).values()].flatMap(toMessages);
  return {
    id: asName(session.id),
    metadata: metadataOf(session, ["id", "events", "past_events", "pending_events", "event_logs", "artifacts"]),
    ...toChat(readMessages(messages)),
  };
}

function toMessages(event: JsonObject): JsonObject[] {
  const parts = partsIn(event);
  const { timestamp } = event;
  const error = asName(event.error_message ?? event.errorMessage);
  if (parts.length === 0) return error ? [{ role: "system", name: "error", content: error, timestamp }] : [];
  const transfer = parts
    .map((part) => asObject(part.function_call ?? part.functionCall))
    .find(({ name }) => asName(name)?.startsWith("transfer_to_"));
  const role = event.author === "user" ? "user" : "assistant";
  const model = event.model_version ?? event.modelVersion;
  return [{ role, name: event.author, model, to: asObject(transfer?.args).agent_name, parts, timestamp }];
}
