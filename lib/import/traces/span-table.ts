import { peeled } from "../records/embedded";
import { isObject, type JsonObject } from "../records/json";

const ATTRIBUTE_COLUMN = /^(attributes|gen_ai|llm|openinference|traceloop|ai|input|output|tool|session|graph|error)\./;
const MESSAGE_LIST = /^llm\.(input|output)_messages$/;
/** Attributes whose value is data of the traced program, and so is never taken apart. */
const PAYLOAD =
  /(^metadata|\.(value|messages|content|text|arguments|args|result|parameters|system_instructions|toolCalls|object)|_json|_parameters|^(gen_)?ai\.(prompt|completion)|entity\.(input|output))$/;

/** A span as a row of a data frame, as Phoenix exports: dotted column names, and lists as Python prints them. */
export function isSpanRow(record: JsonObject): boolean {
  if (typeof record.attributes === "string" || "context.span_id" in record) return true;
  return !("attributes" in record) && Object.keys(record).some((key) => ATTRIBUTE_COLUMN.test(key));
}

export function fromSpanRow(row: JsonObject): JsonObject {
  const cells = Object.entries(row).filter(([, cell]) => cell != null && cell !== "");
  const columns = cells
    .filter(([name]) => ATTRIBUTE_COLUMN.test(name))
    .map(([name, cell]) => [name.replace(/^attributes\./, ""), cell]);
  const whole = opened(row.attributes);
  const attributes: JsonObject = { ...(isObject(whole) && whole), ...Object.fromEntries(columns) };
  return {
    ...Object.fromEntries(cells.filter(([name]) => !ATTRIBUTE_COLUMN.test(name))),
    attributes: Array.isArray(whole) ? whole : flattened(attributes, opened),
    events: opened(row.events),
    status: opened(row.status),
    service: row["resource.service.name"] ?? row.service_name,
  };
}

function opened(cell: unknown): unknown {
  return peeled(cell, 1);
}

/** Attributes under the dotted keys that they were recorded with, where a store has nested them. */
export function flattened(attributes: JsonObject, open = (value: unknown) => value): JsonObject {
  const spread = (key: string, cell: unknown, inList: boolean): [string, unknown][] => {
    if (PAYLOAD.test(key)) return [[key, cell]];
    const value = open(cell);
    const isList = Array.isArray(value) && (inList || MESSAGE_LIST.test(key));
    if (!isList && !isObject(value)) return [[key, cell]];
    return Object.entries(value).flatMap(([name, item]) => spread(`${key}.${name}`, item, inList || isList));
  };
  return Object.fromEntries(Object.entries(attributes).flatMap(([key, value]) => spread(key, value, false)));
}
