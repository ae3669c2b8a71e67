import { asName } from "../../records/fields";
import type { JsonObject } from "../../records/json";
import { asObjects } from "../../records/loose-json";
import { findStamp, stamped } from "../../records/stamps";

export function isPydanticMessage(value: JsonObject): boolean {
  return (value.kind === "request" || value.kind === "response") && Array.isArray(value.parts);
}

/** A response is one message. A request bundles the prompts and the tools' results, each a message of its own. */
export function fromPydantic(value: JsonObject): JsonObject[] {
  const parts = asObjects(value.parts);
  if (value.kind === "response") return [{ role: "assistant", model: value.model_name, content: parts.map(toBlock) }];
  const instructions = asName(value.instructions);
  const standing = instructions ? [{ role: "system", content: instructions, is_standing: true }] : [];
  return [...standing, ...parts.map((part) => stamped(toRequestMessage(part), findStamp(part)))];
}

function toRequestMessage({ part_kind: kind, content, tool_name: name, tool_call_id }: JsonObject): JsonObject {
  if (kind === "system-prompt") return { role: "system", content };
  if (asName(name)) return { role: "tool", name, tool_call_id, content: content ?? "" };
  // The framework asks for a retry when an answer fails validation.
  if (kind === "retry-prompt") return { role: "event", name: "retry", kind: "system", content };
  return { role: "user", content: Array.isArray(content) ? content.map(toUserBlock) : content };
}

function toUserBlock(item: unknown): unknown {
  const [{ kind } = {}] = asObjects([item]);
  if (kind === "binary") return { type: "file" };
  return typeof kind === "string" && kind.endsWith("-url") ? { type: kind.slice(0, -"-url".length) } : item;
}

function toBlock(part: JsonObject): JsonObject {
  const { content, tool_name: name, tool_call_id: id, args } = part;
  const kind = asName(part.part_kind) ?? "text";
  if (kind.endsWith("tool-call")) return { type: "tool_call", id, name, args };
  if (kind.endsWith("tool-return")) return { type: "tool_result", id, name, content };
  return { type: kind, text: content };
}
