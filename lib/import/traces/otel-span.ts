import { peeled } from "../records/embedded";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject } from "../records/loose-json";
import { labelsOf } from "./labels";
import { attributesOf } from "./otel-attributes";
import { contentOf } from "./otel-content";
import { eventsOf } from "./otel-messages";
import { firstName, namesOf } from "./otel-names";
import { idOf } from "./otel-records";
import { asideOf, type Span, toTime } from "./span";
import { flattened } from "./span-table";
import { vercelType } from "./vercel";

const MODEL_TYPE = /^(llm|chat|completion|text_completion|generate_content|responses?)$/;
const KINDS = ["openinference.span.kind", "gen_ai.operation.name", "traceloop.span.kind", "llm.request.type"];

/** Reads a span by the conventions of OpenTelemetry GenAI, OpenInference, OpenLLMetry or the Vercel AI SDK. */
export function toSpan(raw: JsonObject): Span {
  const given = attributesOf(raw.attributes);
  const isNested = !Array.isArray(raw.attributes) && Object.values(given).flat().some(isObject);
  const attributes = isNested ? flattened(given) : given;
  const first = (...keys: string[]) => firstName(attributes, ...keys);
  const name = asName(raw.name) ?? "";
  const type = (first(...KINDS) ?? vercelType(name, attributes) ?? asName(raw.span_kind))?.toLowerCase();
  const model = first("gen_ai.request.model", "llm.model_name", "gen_ai.response.model", "ai.model.id");
  const metadata = asObject(peeled(attributes.metadata));
  const span: Span = {
    id: idOf(raw, "span") ?? "",
    traceId: idOf(raw, "trace") ?? "",
    parentId: asName(raw.parentSpanId ?? raw.parent_span_id ?? raw.parent_id),
    kind: "other",
    start: toTime(raw.startTimeUnixNano ?? raw.start_time_unix_nano ?? raw.start_time ?? raw.startTime),
    end: toTime(raw.endTimeUnixNano ?? raw.end_time_unix_nano ?? raw.end_time ?? raw.endTime),
    ...namesOf(name, type, attributes, metadata),
    aside: asideOf(type),
    model,
    metadata: labelsOf({ ...metadata, service: raw.service, user_id: first("user.id"), trace_id: idOf(raw, "trace") }),
  };
  if (type === "tool" || type === "execute_tool") return { ...span, node: undefined, ...toolOf(raw, attributes) };
  if (/embed|retriev|rerank/.test(type ?? "")) return span;
  // The attribute that gives a span's kind can be among those that were dropped.
  const hasKind = type !== undefined && !/^(unknown|(span_kind_)?(client|internal))$/.test(type);
  const isModel = hasKind ? MODEL_TYPE.test(type) : Boolean(model ?? first("llm.output_messages.0.message.role"));
  return { ...span, kind: isModel ? "model" : "other", ...contentOf(raw, attributes, isModel) };
}

function toolOf(raw: JsonObject, attributes: JsonObject): Partial<Span> {
  const name = asName(raw.name) ?? "";
  const tool = firstName(attributes, "gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name");
  // A handoff's span repeats the transfer call that the model made.
  if (!tool && name.startsWith("handoff")) return {};
  const events = eventsOf(raw.events ?? raw.span_events);
  const event = (wanted: string) => events.findLast(({ name }) => name === wanted)?.fields;
  const value = (...keys: string[]) => keys.map((key) => attributes[key]).find((found) => found != null);
  const entity = (side: string) => peeled(attributes[`traceloop.entity.${side}`], 1);
  const output = peeled(
    value("gen_ai.tool.call.result", "output.value", "ai.toolCall.result", "ai.toolCall.output") ??
      event("gen_ai.choice")?.message ??
      asObject(entity("output")).output ??
      entity("output"),
  );
  return {
    kind: "tool",
    tool: tool ?? name.replace(/^execute_tool /, ""),
    callId: firstName(attributes, "gen_ai.tool.call.id", "tool.id", "tool_call.id", "ai.toolCall.id"),
    input:
      value("gen_ai.tool.call.arguments", "input.value", "ai.toolCall.args", "ai.toolCall.input") ??
      event("gen_ai.tool.message")?.content ??
      asObject(entity("input")).inputs ??
      entity("input"),
    output,
    failure: failureOf(raw, attributes, event("exception"), output != null),
  };
}

function failureOf(raw: JsonObject, attributes: JsonObject, exception: JsonObject | undefined, hasOutput: boolean) {
  const status = isObject(raw.status) ? raw.status : { code: raw.status };
  const code = asName(status.code ?? status.status_code ?? raw.status_code ?? attributes["otel.status_code"]) ?? "";
  const errorType = asName(attributes["error.type"]);
  // A tool that went on to succeed has caught its exception.
  const wasThrown = exception && !hasOutput && !/^1$|ok$/i.test(code);
  if (!/^2$|error$/i.test(code) && !errorType && !wasThrown) return undefined;
  const type = errorType ?? asName(exception?.["exception.type"]);
  const messages = [status.message, status.description, raw.status_message, exception?.["exception.message"]];
  const message = messages.map(asName).find(Boolean);
  if (type && message) return message.includes(type) ? message : `${type}: ${message}`;
  return type ?? message ?? "The tool failed.";
}
