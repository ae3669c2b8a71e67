import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";

/** Attributes as a plain map, from a map or from OTLP's list of typed values. */
export function attributesOf(attributes: unknown): JsonObject {
  if (!Array.isArray(attributes)) return asObject(attributes);
  return Object.fromEntries(asObjects(attributes).map(({ key, value }) => [asName(key) ?? "", untyped(value)]));
}

export function untyped(value: unknown): unknown {
  if (!isObject(value)) return value;
  const list = value.arrayValue ?? value.array_value;
  const map = value.kvlistValue ?? value.kvlist_value;
  if (list) return asObjects(asObject(list).values).map(untyped);
  return map ? attributesOf(asObject(map).values) : Object.values(value)[0];
}

/** The items of a list flattened into keys such as `prefix.0.role`, in order. */
export function numbered(attributes: JsonObject, prefix: string): JsonObject[] {
  const items = new Map<number, [string, unknown][]>();
  for (const [key, value] of Object.entries(attributes)) {
    const match =
      key.startsWith(prefix) &&
      /^\.(\d+)\.(?:message\.|message_content\.|tool_call\.)?(.+)/.exec(key.slice(prefix.length));
    if (!match) continue;
    const field: [string, unknown] = [match[2] ?? "", value];
    if (!items.get(Number(match[1]))?.push(field)) items.set(Number(match[1]), [field]);
  }
  return [...items].sort(([a], [b]) => a - b).map(([, fields]) => Object.fromEntries(fields));
}
