import { type JsonObject, parseJson } from "@/lib/import/records/json";
import { type Trace, traceOf } from "@/lib/import/traces/assemble";
import { joinLogs } from "@/lib/import/traces/otel-logs";
import { idOf } from "@/lib/import/traces/otel-records";
import { hasContent, type Span } from "@/lib/import/traces/span";
import { innermost } from "@/lib/import/traces/tree";

export interface ReceivedTrace extends Trace {
  /** What it visibly still lacks. */
  lacks?: "parent" | "content";
}

const PARENT_IS_REMOTE = 0x200;
const ORIGIN = { line: 0, position: "" };

/** Reads the items that have arrived for one trace, given in the order that they came. Throws `BadRecordError`. */
export function readTrace(id: string, data: string[]): ReceivedTrace {
  const raws = data.map((text) => parseJson(text) as JsonObject);
  const spans = joinLogs(raws.map((item) => ({ ...ORIGIN, item }))).map(({ item }) => item);
  const trace = traceOf(id, spans, ORIGIN);
  return { ...trace, lacks: lacksParent(trace, raws) ? "parent" : lacksContent(trace) ? "content" : undefined };
}

/**
 * A span is sent when it ends, so parents come last. They are not needed by calls that say whose they are, and one in
 * another process, such as a gateway, may never be sent here.
 */
function lacksParent({ spans }: Trace, raws: JsonObject[]): boolean {
  const ids = new Set(spans.map(({ id }) => id));
  const isMissing = (id?: string) => id !== undefined && !ids.has(id);
  if (raws.some((raw) => raw.isLog && isMissing(idOf(raw, "span")))) return true;
  const entries = new Set(raws.filter(({ flags }) => Number(flags) & PARENT_IS_REMOTE).map((raw) => idOf(raw, "span")));
  if (!spans.some(({ id, parentId }) => isMissing(parentId) && !entries.has(id))) return false;
  const calls = spans.filter(({ kind }) => kind === "model");
  return calls.length === 0 || calls.some(({ owner, thread }) => !owner || !thread);
}

/** Logs leave by another exporter, on another clock. */
function lacksContent({ spans }: Trace): boolean {
  const isCall = ({ kind }: Span) => kind === "model";
  return innermost(spans, isCall).some((call) => !hasContent(call));
}
