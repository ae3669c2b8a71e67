import { count } from "@/lib/display";
import { BadRecordError } from "../errors";
import { MAX_GROUPED_LINES } from "../limits";
import { asName } from "../records/fields";
import type { JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { type ModelCall, modelCalls, splitByRole, type TextOf } from "./inspect-calls";
import { withTimes } from "./inspect-times";

type FromPool = (ranges: unknown) => JsonObject[];

/** An Inspect sample's messages, together with what its other agents said, which only its events hold. */
export function sampleMessages(sample: JsonObject, resolve: (value: unknown) => unknown) {
  const fromPool = poolReader(asObject(sample.events_data).messages ?? sample.message_pool);
  const main = asObjects(sample.messages).concat(fromPool(sample.message_refs));
  const textOf: TextOf = (message) => asName(resolve(firstText(message))) ?? "";
  const { calls, leftOut } = modelCalls(asObjects(sample.events), main);
  const messages = interleave(main, splitByRole(calls, main, textOf), fromPool, textOf);
  return { messages: withTimes(messages, calls, asObjects(sample.events), textOf), leftOut };
}

function interleave(main: JsonObject[], calls: ModelCall[], fromPool: FromPool, textOf: TextOf): JsonObject[] {
  const agents = new Set(calls.map(({ agent }) => agent));
  if (main.length > 0 && (agents.size < 2 || calls.some(({ reply }) => !reply.id))) return main;

  // A handoff copies its tool result under a new id.
  const results = new Map(
    main.flatMap(({ tool_call_id: call }, index) => (call ? [[call as unknown, index] as const] : [])),
  );
  const places = new Map(main.map(({ id }, index) => [id, index]));
  const messages: JsonObject[] = [];
  const seen = new Set<unknown>();
  // A model with a role hears another's reply as a user's message, under a new id.
  const hasRoles = calls.some(({ role }) => role);
  const saidBy = new Map<string, string>();
  const isRelayed = (message: JsonObject, listener: string) =>
    hasRoles && message.role === "user" && (saidBy.get(textOf(message)) ?? listener) !== listener;
  let next = 0;
  const catchUp = (end: number, agent?: string) => {
    for (; next < end; next++) {
      const message = main[next] ?? {};
      if (!isHandedBack(message, agents))
        messages.push(message.role === "system" ? { ...message, name: agent } : message);
    }
  };
  for (const { agent, caller, event, reply } of calls) {
    const history = [...asObjects(event.input), ...fromPool(event.input_refs), reply];
    for (const [index, message] of history.entries()) {
      const place = message.id ? (places.get(message.id) ?? results.get(message.tool_call_id)) : undefined;
      const key = message.id ?? `${agent}:${index}`;
      if (place !== undefined && message !== reply) {
        catchUp(place + 1, agent);
      } else if (!seen.has(key)) {
        if (place !== undefined) catchUp(place, agent);
        if (place === next) next++;
        // Another's reply in the history is a copy, which a handoff may have given a new id.
        const isCopy = message !== reply && (message.role === "assistant" || isRelayed(message, agent));
        if (!isCopy) messages.push(attribute(message, agent, caller));
      }
      seen.add(key);
    }
    const said = hasRoles && textOf(reply);
    if (said) saidBy.set(said, agent);
  }
  catchUp(main.length);
  return messages;
}

function attribute(message: JsonObject, agent: string, caller: string): JsonObject {
  return message.role === "user" ? { ...message, name: caller, to: agent } : { ...message, name: agent };
}

/** A handoff copies the subagent's replies into the main thread, marked with `[name]`. */
function isHandedBack(message: JsonObject, agents: Set<string>): boolean {
  return message.role === "assistant" && agents.has(/^\[([^\]]+)\]/.exec(firstText(message))?.[1] ?? "");
}

function firstText({ content }: JsonObject): string {
  return asName(content) ?? asName(asObjects(content).find(({ type }) => type === "text")?.text) ?? "";
}

/** Newer logs store each message once and point to `[start, end)` ranges of them. */
function poolReader(stored: unknown): FromPool {
  const pool = asObjects(stored);
  const limit = 10 * MAX_GROUPED_LINES;
  let total = 0;
  return (ranges) =>
    (Array.isArray(ranges) ? ranges : []).flatMap((range) => {
      const messages = Array.isArray(range) && range.every(Number.isInteger) ? pool.slice(range[0], range[1]) : [];
      total += messages.length;
      if (total > limit) throw new BadRecordError(`The sample refers to over ${count(limit)} messages.`);
      return messages;
    });
}
