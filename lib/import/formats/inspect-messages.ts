import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObjects } from "../records/loose-json";

/** Inspect's messages as chat records, and a count of the parts in them that nobody said. */
export function chatRecords(messages: JsonObject[], runModel: unknown) {
  const parts = messages.flatMap(({ content }) => asObjects(content));
  return {
    records: messages
      .filter((message) => !isInternal(message))
      .map((message) => ({ ...toRecord(message, runModel), time: message.time })),
    leftOut: {
      "internal data parts": parts.filter(isData).length,
      "redacted reasoning parts": parts.filter((part) => part.type === "reasoning" && part.redacted).length,
    },
  };
}

/** A provider's own payload, such as a compacted history. */
function isData(part: unknown): boolean {
  return isObject(part) && part.type === "data";
}

function isInternal({ role, content, tool_calls: calls }: JsonObject): boolean {
  const isAllData = Array.isArray(content) && content.length > 0 && content.every(isData);
  return isAllData && role !== "tool" && asObjects(calls).length === 0;
}

/** Leaves out `source`, which here says how a message was made and not who said it. */
function toRecord(message: JsonObject, runModel: unknown): JsonObject {
  const { role, name, to, tool_calls, tool_call_id } = message;
  const parts = Array.isArray(message.content) ? message.content.flatMap(toParts) : undefined;
  const content = parts ?? message.content ?? "";
  if (role === "assistant") return { role, name, content, tool_calls, model: message.model ?? runModel };
  if (role !== "tool") return { role, name, to, content };
  return { role, name: message.function, tool_call_id, content: failureOf(message) ?? content };
}

/** Early logs have `tool_error`, a string, in place of `error`. */
function failureOf({ error, tool_error }: JsonObject): unknown {
  if (!isObject(error)) return asName(tool_error);
  return error.message || `Error: ${asName(error.type) ?? "unknown"}`;
}

function toParts(part: unknown): unknown[] {
  if (!isObject(part)) return [part];
  if (isData(part)) return [];
  if (part.type === "tool_use") return serverToolParts(part);
  if (part.type !== "reasoning") return [part];
  return [{ type: "reasoning", text: part.redacted ? (part.summary ?? "") : part.reasoning }];
}

/** A tool that the provider ran has its call and its outcome in one part. */
function serverToolParts(part: JsonObject): JsonObject[] {
  const tool = { id: part.id, name: asName(part.name) ?? part.tool_type };
  const error = asName(part.error);
  const outcome = error ? [`Error: ${error}`, asName(part.result)].filter(Boolean).join("\n") : part.result;
  return [
    { type: "tool_call", ...tool, arguments: part.arguments },
    { type: "tool_result", ...tool, content: outcome },
  ];
}
