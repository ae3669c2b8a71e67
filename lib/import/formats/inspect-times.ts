import { group } from "d3-array";
import type { JsonObject } from "../records/json";
import { asStamp } from "../records/stamps";
import type { ModelCall, TextOf } from "./inspect-calls";

/** Only events have times. A reply or a result takes its event's end, and any other message the next call's start. */
export function withTimes(messages: JsonObject[], calls: ModelCall[], events: JsonObject[], textOf: TextOf) {
  const keyOf = (message: JsonObject) => message.id ?? textOf(message);
  const callsByReply = group(calls, ({ reply }) => keyOf(reply));
  const tools = new Map(events.filter(({ event }) => event === "tool").map((event) => [event.id, event]));
  const sources = messages.map((message) => {
    if (message.role === "assistant") return callsByReply.get(keyOf(message))?.shift()?.event;
    return message.tool_call_id ? tools.get(message.tool_call_id) : undefined;
  });
  let nextCall = sources.some(Boolean) ? undefined : (calls[0]?.event ?? events[0]);
  const timed = [...messages];
  for (const [place, message] of [...messages.entries()].reverse()) {
    const source = sources[place];
    if (source?.event === "model") nextCall = source;
    timed[place] = { ...message, time: asStamp(source?.completed ?? (source ?? nextCall)?.timestamp) };
  }
  return timed;
}
