import { conversationPerRecord, type Draft } from "../drafts/format";
import { plainText } from "../messages/content";
import { asName, metadataOf } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject } from "../records/loose-json";
import { findStamp } from "../records/stamps";

export const camel = conversationPerRecord({
  name: "CAMEL",
  recognises: (value): value is JsonObject => isObject(value) && "role_1" in value && "message_1" in value,
  read,
});

function read(record: JsonObject): Draft {
  const assistant = roleName(record.role_1) ?? "assistant";
  const user = roleName(record.role_2) ?? "user";
  const keys = Object.keys(record).filter((key) => /^message_\d+$/.test(key));
  const turns = keys
    .map((key) => ({ number: Number(key.slice("message_".length)), message: record[key] }))
    .filter(({ message }) => message != null)
    .sort((a, b) => a.number - b.number)
    .map(({ number, message }) => ({
      // The user, who is `role_2`, speaks first.
      speaker: roleName(asObject(message).role_name) ?? (number % 2 === 1 ? user : assistant),
      content: plainText(isObject(message) ? message.content : message),
      time: findStamp(message),
    }));
  const { "topic;": topic, ...rest } = Object.fromEntries(
    Object.entries(metadataOf(record, ["id", "role_1", "role_2"])).filter(([key]) => !/^message_\d+$/.test(key)),
  );
  const task = asName(record.specified_task) ?? asName(record.original_task);
  return {
    id: asName(record.id),
    metadata: { ...(topic != null && { topic }), ...rest, ...(task && { task }) },
    agents: [{ name: user }, { name: assistant }],
    turns,
  };
}

function roleName(value: unknown): string | undefined {
  return asName(asName(value)?.replace(/_RoleType\.\w+$/, ""));
}
