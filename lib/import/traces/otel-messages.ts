import { isDeepStrictEqual } from "node:util";
import { peeled } from "../records/embedded";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { attributesOf, numbered } from "./otel-attributes";
import { vercelInput, vercelOutput } from "./vercel";

const SIDES = {
  input: { role: "user", legacy: "gen_ai.prompt", adk: "gcp.vertex.agent.llm_request", vercel: vercelInput },
  output: {
    role: "assistant",
    legacy: "gen_ai.completion",
    adk: "gcp.vertex.agent.llm_response",
    vercel: vercelOutput,
  },
};

export type Side = keyof typeof SIDES;
type SpanEvent = { name: string; fields: JsonObject };

/** One side of a call, from whichever of the conventions the span follows. */
export function messagesOf(attributes: JsonObject, events: SpanEvent[], side: Side): unknown {
  const { role, legacy, adk, vercel } = SIDES[side];
  const lists = [
    numbered(attributes, `llm.${side}_messages`).map((message) => fromFlat(message, role)),
    numbered(attributes, legacy).map((message) => fromFlat(message, role)),
    fromEvents(events, side),
  ];
  const whole = attributes[`gen_ai.${side}.messages`] ?? lists.find((list) => list.length > 0) ?? attributes[legacy];
  const other = vercel(attributes) ?? attributes[`${side}.value`];
  return whole ?? other ?? (attributes[adk] === "{}" ? undefined : attributes[adk]);
}

export function eventsOf(events: unknown): SpanEvent[] {
  return asObjects(events).map((event) => ({
    name: asName(event.name ?? event.event_name) ?? "",
    fields: { ...attributesOf(event.attributes), ...asObject(event.body) },
  }));
}

function fromFlat(message: JsonObject, role: string): JsonObject {
  const parts = numbered(message, "contents").map(fromFlatPart);
  // A call may be given both as a part and in the list of calls.
  const calls = numbered(message, "tool_calls")
    .map(fromFlatCall)
    .filter((call) => !parts.some((part) => isDeepStrictEqual(part.function, call.function) && !(part.id && call.id)));
  const name = message.function_call_name ?? message["function_call.name"];
  const args = message.function_call_arguments_json ?? message["function_call.arguments"];
  if (name) calls.push({ id: undefined, function: { name, arguments: args } });
  return {
    role: message.role ?? role,
    name: message.name,
    content: blocksOrText(message.content) ?? (parts.length > 0 ? parts : ""),
    tool_call_id: message.tool_call_id,
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

function fromFlatCall(call: JsonObject) {
  return {
    id: call.id,
    function: { name: call["function.name"] ?? call.name, arguments: call["function.arguments"] ?? call.arguments },
  };
}

function fromFlatPart(part: JsonObject): JsonObject {
  if (part["function.name"]) return { type: "tool_use", ...fromFlatCall(part) };
  // A call with no name only marks the place of one in the list of calls.
  if (part.type === "tool_use" && !part.text) return { type: "text", text: "" };
  return { type: part.type ?? "text", text: part.text };
}

function fromEvents(events: SpanEvent[], side: Side): JsonObject[] {
  const pattern = side === "input" ? /^gen_ai\.(system|developer|user|assistant|tool)\.message$/ : /^gen_ai\.choice$/;
  return events.flatMap(({ name, fields }): JsonObject[] => {
    const match = pattern.exec(name);
    if (!match) return [];
    const role = match[1] ?? "assistant";
    const inner = asObject(peeled(fields.message ?? fields["gen_ai.event.content"]));
    const body = isObject(inner.message) ? inner.message : inner;
    const { content, message, tool_calls, id } = "content" in body || "tool_calls" in body ? body : fields;
    if ((content ?? message ?? tool_calls) == null) return [];
    // Google's libraries log a message in Gemini's own shape.
    if (asObject(content).parts) return [{ role, parts: asObject(content).parts }];
    const callId = role === "tool" ? id : undefined;
    return [
      { role, content: blocksOrText(content ?? message) ?? "", tool_calls: peeled(tool_calls), tool_call_id: callId },
    ];
  });
}

/** Only a list of content blocks is decoded. A reply that is itself JSON stays text. */
function blocksOrText(content: unknown): unknown {
  const value = peeled(content, 1);
  const isBlock = (block: unknown) =>
    isObject(block) &&
    (/^((input_|output_)?text|tool_use|tool_result|thinking|image|image_url)$/.test(asName(block.type) ?? "") ||
      /^(text|toolUse|toolResult|reasoningContent)$/.test(Object.keys(block).join()));
  return Array.isArray(value) && value.length > 0 && value.every(isBlock) ? value : content;
}
