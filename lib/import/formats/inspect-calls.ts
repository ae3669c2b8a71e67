import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";

export interface ModelCall {
  agent: string;
  caller: string;
  /** The name that the eval gave the model, such as `red_team`. It is no chat role. */
  role?: string;
  event: JsonObject;
  reply: JsonObject;
}

/** The text of a message, by which its copy in another model's input is known. */
export type TextOf = (message: JsonObject) => string;

const OVERSEER = /monitor|grad(er|ing)|judge|scor(er|ing)|evaluator|guardrail|classifier|overseer|approver|annotator/i;

/** The calls of the models that take part. Scorers and monitors judge the conversation, and take no part in it. */
export function modelCalls(events: JsonObject[], main: JsonObject[]) {
  const mainIds = new Set(main.flatMap(({ id }) => id ?? []));
  const spans = new Map<unknown, { agent?: string; caller?: string; grades?: boolean }>();
  const calls: ModelCall[] = [];
  const leftOut = { "calls by monitors and graders": 0, "alternative replies": 0 };
  for (const event of events) {
    if (event.event === "span_begin") {
      const parent = spans.get(event.parent_id) ?? {};
      const name = event.type === "agent" ? asName(event.name) : undefined;
      const span = name && name !== parent.agent ? { ...parent, agent: name, caller: parent.agent } : parent;
      spans.set(event.id, event.type === "scorer" || event.type === "scorers" ? { grades: true } : span);
    }
    const { agent = "assistant", caller = "user", grades } = spans.get(event.span_id) ?? {};
    if (event.event !== "model" || grades) continue;
    const choices = asObjects(asObject(event.output).choices).map(({ message }) => message);
    const kept = choices.find((message) => isObject(message) && mainIds.has(message.id ?? ""));
    const reply = kept ?? choices[0];
    const role = asName(event.role);
    if (!isObject(reply)) continue;
    // A judge whose ruling is among the sample's messages is a party to the conversation.
    if (!kept && OVERSEER.test(role ?? "")) {
      leftOut["calls by monitors and graders"]++;
    } else {
      leftOut["alternative replies"] += choices.length - 1;
      calls.push({ agent, caller, role, event, reply });
    }
  }
  return { calls, leftOut };
}

/**
 * Where models of several roles work under one span, each is an agent, and the rest lose their `role`. The calls of one
 * whose replies are the user's messages in the main thread, as a simulated user's are, add nothing and are dropped.
 */
export function splitByRole(calls: ModelCall[], main: JsonObject[], textOf: TextOf): ModelCall[] {
  const roles = new Map<string, Set<string | undefined>>();
  for (const { agent, role } of calls) roles.set(agent, (roles.get(agent) ?? new Set()).add(role));
  const named = calls.map((call) =>
    call.role && roles.get(call.agent)?.size !== 1 ? { ...call, agent: call.role } : { ...call, role: undefined },
  );
  if (!named.some(({ role }) => role)) return named;

  const fromUser = new Set(main.filter(({ role }) => role === "user").map(textOf));
  const replied = new Set(main.flatMap(({ id, role }) => (role === "assistant" && id ? [id] : [])));
  fromUser.delete("");
  const playsUser = ({ role, reply }: ModelCall) => role && !replied.has(reply.id ?? "") && fromUser.has(textOf(reply));
  const userRoles = new Set(named.filter(playsUser).map(({ role }) => role));
  return named.filter(({ role }) => !userRoles.has(role));
}
