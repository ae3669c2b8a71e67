import { group } from "d3-array";
import { peeled } from "../records/embedded";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObjects } from "../records/loose-json";
import { attributesOf, untyped } from "./otel-attributes";
import { eventName, idOf } from "./otel-records";
import { toSpan } from "./otel-span";
import { type Span, toTime } from "./span";
import { eachBy, type Held } from "./trace-log";

interface Log extends Held<JsonObject> {
  name: string;
  time: number;
  attributes: JsonObject;
}

const TYPED = /^(string|kvlist|array)(V|_v)alue$/;

/** Spans, with the messages that were logged beside them. Log records whose span is missing stand in for it. */
export function joinLogs(items: Held<JsonObject>[]): Held<Span>[] {
  const logs = items.filter(({ item }) => item.isLog).map(toLog);
  if (logs.length === 0) return eachBy(toSpan)(items);
  const logsBySpan = group(logs.sort(byTime), ({ item }) => placeOf(item));
  const spans = items
    .filter(({ item }) => !item.isLog)
    .flatMap((held) => {
      const span = toSpan(held.item);
      const calls = callsOf(logsBySpan.get(placeOf(held.item)) ?? []);
      logsBySpan.delete(placeOf(held.item));
      const [only] = calls;
      if (only && calls.length === 1 && span.kind !== "other")
        return { ...held, item: toSpan(merged(held.item, only)) };
      return [{ ...held, item: span }, ...calls.map((call, index) => asSpan(call, index, span))];
    });
  return spans.concat(
    [...logsBySpan.values()].flatMap((own) => callsOf(own).map((call, index) => asSpan(call, index))),
  );
}

function toLog(held: Held<JsonObject>): Log {
  const { item } = held;
  const times = [item.timeUnixNano, item.time_unix_nano, item.timestamp];
  const observed = [item.observedTimeUnixNano, item.observed_time_unix_nano, item.observed_timestamp];
  const time = [...times, ...observed].map(toTime).find(Boolean) ?? 0;
  return { ...held, name: eventName(item), time, attributes: attributesOf(item.attributes) };
}

/** Messages that were logged in the same instant have nothing but their order to go by. */
const byTime = (a: Log, b: Log) => a.time - b.time;

/** A record made outside any span has no ids, or ids of zeros. */
function realId(item: JsonObject, of: "span" | "trace"): string {
  const id = idOf(item, of) ?? "";
  return /^(0x)?0+$/.test(id) ? "" : id;
}

function placeOf(item: JsonObject): string {
  return `${realId(item, "trace")} ${realId(item, "span")}`.replaceAll("0x", "").toLowerCase();
}

type Call = [Log, ...Log[]];

/** One span may cover several calls. Each ends with its reply. */
function callsOf(logs: Log[]): Call[] {
  const isChoice = ({ name }: Log) => name === "gen_ai.choice";
  const isReply = (log: Log) =>
    isChoice(log) || log.name === "gen_ai.content.completion" || "gen_ai.output.messages" in fieldsOf(log);
  const conversations = group(
    logs,
    ({ attributes }) => attributes["gen_ai.conversation.id"] ?? attributes["session.id"],
  );
  const calls: Call[] = [];
  for (const own of conversations.values()) {
    let call: Call | undefined;
    for (const log of own) {
      const last = call?.at(-1);
      const goesOn = last && (!isReply(last) || (isChoice(last) && isChoice(log)));
      if (call && goesOn) call.push(log);
      else {
        call = [log];
        calls.push(call);
      }
    }
  }
  return calls;
}

function bodyOf({ item: { body } }: Log): JsonObject {
  const value = isObject(body) && Object.keys(body).some((key) => TYPED.test(key)) ? untyped(body) : body;
  if (isObject(value)) return value;
  const opened = peeled(value, 1);
  const isMessage =
    isObject(opened) && Object.keys(opened).some((key) => /^(content|message|tool_calls|gen_ai\..+)$/.test(key));
  return isMessage ? opened : { content: asName(value) };
}

const fieldsOf = (log: Log): JsonObject => ({ ...log.attributes, ...bodyOf(log) });

function merged(span: JsonObject, call: Call): JsonObject {
  const events = call.map((log) => ({ name: log.name, attributes: fieldsOf(log) }));
  const attributes = Object.fromEntries(call.flatMap((log) => Object.entries(log.attributes)));
  const ownEvents = asObjects(span.events ?? span.span_events);
  // Some programs record each message both ways.
  const others = ownEvents.filter(({ name }) => !events.some((event) => event.name === name));
  return { ...span, attributes: { ...attributes, ...attributesOf(span.attributes) }, events: [...others, ...events] };
}

function asSpan(call: Call, index: number, parent?: Span): Held<Span> {
  const [{ item, time, name, attributes, ...place }] = call;
  const raw = {
    traceId: parent?.traceId ?? realId(item, "trace"),
    spanId: `${realId(item, "span")} call ${String(index).padStart(9, "0")}`,
    parentSpanId: parent?.id,
    startTime: time || parent?.start,
    endTime: call.at(-1)?.time,
    service: item.service,
    attributes: { "gen_ai.operation.name": "chat" },
  };
  const span = toSpan(merged(raw, call));
  return { ...place, item: { ...span, model: span.model ?? parent?.model, system: span.system ?? parent?.system } };
}
