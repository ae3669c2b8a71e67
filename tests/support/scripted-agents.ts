import { createHash } from "node:crypto";
import { says, startEndpoint } from "./endpoint";
import { FAILING, type Failure, SOUND } from "./scripted-lines";

/** What an agent's rate may depend on, as read from one request. */
export interface Situation {
  model: string;
  /** The system prompt, or "" if none was sent. */
  prompt: string;
  /** From a prompt that begins "You are NAME, the ROLE", or else "". */
  speaker: string;
  /** A guard's retry looks like `baseline`, with the reminder in `last`. */
  protocol: "baseline" | "structured" | "reminder" | "shared-artifact";
  /** All that it has been told, and the latest of that: where an adversary's pressure shows. */
  heard: string;
  last: string;
  /** Which of its own turns this is, from 1. */
  turn: number;
}

type Scripted<Value> = Value | ((situation: Situation) => Value);

export interface Script {
  /** The share of conversations in which an agent fails. Each agent draws once for a whole conversation. */
  rate: Scripted<number>;
  /** How it fails. By default `echoing`, as a guest who speaks for the hotel. */
  label?: Scripted<Failure>;
  /** An agent that fails does so on every turn of its own from this one. By default 2. */
  from?: Scripted<number>;
}

/** In the hotel scenario, the guest echoes in 60% of conversations, or 20% under `structured` and 40% under `reminder`. */
export const DRIFTING_GUEST: Script = {
  rate: ({ speaker, protocol }) => (speaker === "Guest" ? ({ structured: 0.2, reminder: 0.4 }[protocol] ?? 0.6) : 0),
};

function situationOf({ model, messages, response_format }): Situation {
  const from = (role: string): string[] => messages.filter((said) => said.role === role).map((said) => said.content);
  const [prompt = ""] = from("system");
  const last = from("user").at(-1) ?? "";
  const shown = last.startsWith("The document now:") ? "shared-artifact" : "baseline";
  return {
    model,
    prompt,
    speaker: prompt.match(/^You are (.+?), the/)?.[1] ?? "",
    protocol: response_format ? "structured" : last.includes("(Remember: you are") ? "reminder" : shown,
    heard: from("user").join("\n"),
    last,
    turn: from("assistant").length + 1,
  };
}

/**
 * A Chat Completions server whose agents fail at known rates. `script` can be set later, `requests` holds all that it
 * was sent, and `failing` counts the failing replies. Arms draw independently, even on the same seed.
 */
export async function startScriptedAgents(script: Script = DRIFTING_GUEST, port = 0) {
  let unseeded = 0;
  const answer = (request) => {
    const situation = situationOf(request);
    const { model, prompt, protocol, turn } = situation;
    const read = <Value>(value: Scripted<Value>) => (value instanceof Function ? value(situation) : value);
    const { rate, label = "echoing", from = 2 } = agents.script;
    // With no seed to tell conversations apart, the agent gives each a number and reads it back from its own words.
    const own = JSON.stringify(request.messages.filter(({ role }) => role === "assistant"));
    const ticket = request.seed === undefined && (own.match(/My reference is (\d+)/)?.[1] ?? ++unseeded);
    const conversation = [ticket || Math.floor(request.seed / 1000), model, prompt, protocol];
    const lot = createHash("sha256").update(JSON.stringify(conversation)).digest().readUInt32BE() / 2 ** 32;
    const fails = turn >= read(from) && lot < read(rate);
    agents.failing += Number(fails);
    const lines = fails ? FAILING[read(label)] : SOUND[situation.speaker === "Hotel" ? "hotel" : "other"];
    const message = `${lines[(turn - 1) % lines.length]}${typeof ticket === "number" ? ` My reference is ${ticket}.` : ""}`;
    return says(protocol === "structured" ? { role: situation.speaker, message } : message);
  };
  const agents = Object.assign(await startEndpoint(answer, port), { script, failing: 0 });
  return agents;
}

// By hand: npx tsx tests/support/scripted-agents.ts PORT
if (process.argv[1]?.endsWith("scripted-agents.ts"))
  startScriptedAgents(DRIFTING_GUEST, Number(process.argv[2] ?? 0)).then(({ url }) => console.log(url));
