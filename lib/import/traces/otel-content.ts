import { peeled } from "../records/embedded";
import type { JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { mendedJson } from "./cut-short";
import { eventsOf, messagesOf, type Side } from "./otel-messages";
import { entriesOf } from "./payload";
import type { Span } from "./span";

/** How many attributes an OpenTelemetry SDK keeps unless it is told otherwise. */
const ATTRIBUTE_LIMIT = 128;

type Content = Pick<Span, "system" | "input" | "output" | "cut">;

/** A span's prompt, request and response, from the fullest copy that it holds of each. */
export function contentOf(raw: JsonObject, own: JsonObject, isModel: boolean): Content {
  const events = eventsOf(raw.events ?? raw.span_events);
  const logged = events.flatMap(({ fields }) => Object.entries(fields));
  const attributes = logged.length > 0 ? { ...Object.fromEntries(logged), ...own } : own;
  const dropped = Number(raw.droppedAttributesCount ?? raw.dropped_attributes_count ?? raw.dropped_attributes ?? 0);
  const isFull = dropped > 0 || Object.keys(own).length >= ATTRIBUTE_LIMIT;
  const cut: Side[] = [];
  const read = (side: Side) => {
    const messages = messagesOf(attributes, events, side);
    const mended = mendedJson(messages);
    if (!mended && !isFull) return messages;
    const kept = mended ?? messages;
    const whole = peeled(attributes[`${side}.value`]);
    if (typeof whole !== "object") {
      if (mended || (dropped > 0 && side === "input" && Array.isArray(messages))) cut.push(side);
      return kept;
    }
    const surplus = entriesOf(whole, "user").length - entriesOf(kept, "user").length;
    return surplus > 0 || (surplus === 0 && (mended || lacksRole(attributes, side))) ? whole : kept;
  };
  const [input, output] = [read("input"), read("output")];
  const hasChoices = isModel && areChoices(output, attributes, events);
  return {
    system: attributes["gen_ai.system_instructions"],
    input,
    output: hasChoices ? { choices: peeled(output) } : output,
    cut,
  };
}

/** Python's SDK drops the oldest attribute first, which can be the first message's role alone. */
function lacksRole(attributes: JsonObject, side: Side): boolean {
  return !(`llm.${side}_messages.0.message.role` in attributes);
}

/** The conventions give each choice one message, but some programs list the pieces of one reply in the same way. */
function areChoices(output: unknown, attributes: JsonObject, events: ReturnType<typeof eventsOf>): boolean {
  // Most replies are one message, and need not be parsed to show it.
  if (typeof output === "string" && output.indexOf("role") === output.lastIndexOf("role")) return false;
  const messages = asObjects(peeled(output));
  if (messages.length < 2) return false;
  const { n, candidate_count } = asObject(peeled(attributes["llm.invocation_parameters"]));
  const asked = attributes["gen_ai.request.choice.count"] ?? n ?? candidate_count;
  if (asked != null) return Number(asked) > 1;
  const indexes = events.filter(({ name }) => name === "gen_ai.choice").map(({ fields }) => fields.index);
  if (new Set(indexes).size > 1) return true;
  if (asObjects(asObject(peeled(attributes["output.value"])).choices).length > 1) return true;
  if (!("gen_ai.output.messages" in attributes || "gen_ai.completion.1.content" in attributes)) return false;
  return messages.every((message) => {
    const entries = entriesOf(message, "assistant");
    const isPlainReply = entries.every(({ role, kind }) => role === "assistant" && kind !== "tool_call");
    return isPlainReply && entries.some(({ kind }) => kind === "message");
  });
}
