import { createHash } from "node:crypto";
import { asName } from "../records/fields";
import type { JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { attributesOf } from "./otel-attributes";
import { fromSpanRow, isSpanRow } from "./span-table";

const ENVELOPES = [
  "resourceSpans",
  "resource_spans",
  "batches",
  "scopeSpans",
  "scope_spans",
  "instrumentationLibrarySpans",
  "spans",
  "resourceLogs",
  "resource_logs",
  "scopeLogs",
  "scope_logs",
  "logRecords",
  "log_records",
];
const MESSAGE_EVENT =
  /^gen_ai\.((system|developer|user|assistant|tool)\.message|choice|content\.(prompt|completion)|client\.inference\.operation\.details)$/;

/** The spans and the log records of messages in an OTLP export, or the one that a line or a table's row is. */
export function otelItemsIn(record: JsonObject, outerService?: unknown, isLog = false): JsonObject[] {
  const service = attributesOf(asObject(record.resource).attributes)["service.name"] ?? outerService;
  const envelopes = ENVELOPES.filter((key) => Array.isArray(record[key]));
  if (envelopes.length > 0) {
    return envelopes.flatMap((key) =>
      asObjects(record[key]).flatMap((item) => otelItemsIn(item, service, /log/i.test(key))),
    );
  }
  if (isLog || "body" in record || "eventName" in record || "event_name" in record) {
    if (holdsMessages(record)) return [{ ...record, service, isLog: true }];
    if (isLog || !("name" in record)) return [];
  }
  if (!idOf(record, "span") || !idOf(record, "trace") || "content" in record) return [];
  if (isSpanRow(record)) return [fromSpanRow(record)];
  return "attributes" in record || "name" in record ? [{ ...record, service }] : [];
}

export function idOf(item: JsonObject, of: "span" | "trace"): string | undefined {
  const key = of === "span" ? "span_id" : "trace_id";
  const camelKey = of === "span" ? "spanId" : "traceId";
  const column = of === "span" ? "context.span_id" : "context.trace_id";
  return asName(item[camelKey] ?? item[key] ?? asObject(item.context)[key] ?? item[column]);
}

export function eventName(log: JsonObject): string {
  return asName(log.eventName) ?? asName(log.event_name) ?? asName(attributesOf(log.attributes)["event.name"]) ?? "";
}

function holdsMessages(log: JsonObject): boolean {
  const attributes = attributesOf(log.attributes);
  return (
    MESSAGE_EVENT.test(eventName(log)) || ["input", "output"].some((side) => attributes[`gen_ai.${side}.messages`])
  );
}

/** A key for each item, which its copies share. A log record has no id, and one batch may hold the same words twice. */
export function keyed(items: JsonObject[]): { key: string; raw: JsonObject }[] {
  const seen = new Map<string, number>();
  return items.map((raw) => {
    if (!raw.isLog) return { key: `${idOf(raw, "trace")} ${idOf(raw, "span")}`, raw };
    const text = JSON.stringify(raw);
    seen.set(text, (seen.get(text) ?? 0) + 1);
    return { key: `${seen.get(text)} ${createHash("sha256").update(text).digest("base64")}`, raw };
  });
}
