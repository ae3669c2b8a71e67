import type { Format } from "../drafts/format";
import { peeled } from "../records/embedded";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { labelsOf } from "../traces/labels";
import { asideOf, graphAgent, type Span, toTime } from "../traces/span";
import { eachBy, TraceLog } from "../traces/trace-log";

export const langfuse: Format = {
  name: "Langfuse",
  recognises: (value) => isObject(value) && (isTrace(value) || isObservation(value)),
  spansFiles: true,
  open: () => new TraceLog({ split, toSpans: eachBy(toSpan) }),
};

const TYPES = /^(GENERATION|SPAN|EVENT|AGENT|TOOL|CHAIN|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;
/** The Agents SDK's name for a whole run. */
const WORKFLOW = "Agent workflow";

function isTrace({ trace, observations }: JsonObject): boolean {
  if (isObject(trace) && Array.isArray(observations ?? trace.observations)) return true;
  return asObjects(observations).some(({ type }) => TYPES.test(asName(type) ?? ""));
}

function isObservation(record: JsonObject): boolean {
  return TYPES.test(asName(record.type) ?? "") && Boolean(record.traceId ?? record.trace_id);
}

function split(record: JsonObject) {
  if (!isTrace(record)) return [{ key: keyOf(record.traceId ?? record.trace_id, record), raw: record }];
  const { observations: inside, ...trace } = isObject(record.trace) ? record.trace : record;
  const observations = asObjects(inside).concat(isObject(record.trace) ? asObjects(record.observations) : []);
  const traceId = asName(trace.id ?? observations[0]?.traceId) ?? "";
  const root = {
    ...trace,
    id: `trace ${traceId}`,
    type: "TRACE",
    startTime: trace.timestamp ?? observations[0]?.startTime,
  };
  const children = observations.map((item) => ({ ...item, rootId: root.id }));
  return [root, ...children].map((raw: JsonObject) => ({
    key: keyOf(traceId, raw),
    raw: { ...raw, traceId },
  }));
}

function keyOf(traceId: unknown, { id }: JsonObject): string | undefined {
  return asName(id) && `${asName(traceId)} ${asName(id)}`;
}

function toSpan(raw: JsonObject): Span {
  const { type, name, tags, release, version, environment } = raw;
  const metadata = asObject(peeled(raw.metadata));
  const attributes = asObject(metadata.attributes);
  const kind = type === "GENERATION" ? "model" : type === "TOOL" ? "tool" : "other";
  const traceId = asName(raw.traceId ?? raw.trace_id) ?? "";
  const agent =
    asName(attributes["gen_ai.agent.name"]) ?? (type === "AGENT" && name !== WORKFLOW ? asName(name) : undefined);
  const fields = {
    ...metadata,
    name,
    tags,
    release,
    version,
    environment,
    user_id: raw.userId ?? raw.user_id,
    trace_id: traceId,
  };
  return {
    id: asName(raw.id) ?? "",
    traceId,
    parentId: asName(raw.parentObservationId ?? raw.parent_observation_id ?? raw.rootId),
    conversationId: asName(raw.sessionId ?? raw.session_id),
    kind,
    start: toTime(raw.startTime ?? raw.start_time),
    end: toTime(raw.endTime ?? raw.end_time),
    agent: graphAgent(metadata) ?? agent,
    aside: asideOf(type),
    failure:
      raw.level === "ERROR" ? (asName(raw.statusMessage ?? raw.status_message) ?? "The tool failed.") : undefined,
    model: asName(raw.model),
    tool: asName(name),
    input: raw.input,
    output: kind === "tool" ? peeled(raw.output) : raw.output,
    metadata: type === "TRACE" ? labelsOf(fields) : undefined,
  };
}
