import { createReadStream } from "node:fs";
import { describe, expect, it } from "vitest";
import { readConversations } from "@/lib/import/conversations/read";
import { type Conversation, isMessage } from "@/lib/transcript/conversation";

// The frameworks themselves wrote these logs. `npm run test:interop` has them do it again.
const FIXTURES = new URL("../interop/fixtures/", import.meta.url);

const TASK = "Plan an afternoon in Tromsø.";
const PROPOSAL = "It is sunny, so I propose a walk.";
const REVIEW = "Agreed, but bring a coat.";

const chat = (planner: string, user = "user") => [
  [user, TASK],
  [planner, PROPOSAL],
  ["critic", REVIEW],
];

const weather = (planner: string) => [
  ["tool_call", planner, 'get_weather({"city":"Tromsø"})'],
  ["tool_result", "get_weather", "Sunny in Tromsø"],
];

const handoff = (planner: string, result: string) => [
  ["tool_call", planner, "transfer_to_critic({})"],
  ["tool_result", "transfer_to_critic", result],
];

const INSPECT = {
  // Inspect adds the last message itself, to end the handoff.
  spoken: [...chat("planner"), ["user", "The critic agent has completed its work."]],
  tools: [...weather("planner"), ...handoff("planner", "Successfully transferred to critic.")],
};

const LOGS = [
  { file: "autogen.json", spoken: chat("planner"), tools: weather("planner") },
  { file: "langgraph.json", spoken: chat("planner", "human"), tools: weather("planner") },
  {
    // The SDK's items name only an agent that is handed to.
    file: "openai-agents.json",
    spoken: chat("assistant"),
    tools: [...weather("assistant"), ...handoff("assistant", '{"assistant": "critic"}')],
  },
  { file: "inspect.json", ...INSPECT },
  { file: "inspect.eval", ...INSPECT },
];

async function readOnlyConversation(filename: string): Promise<Conversation> {
  const events = [];
  for await (const event of readConversations(createReadStream(new URL(filename, FIXTURES)), { filename })) {
    if (event.type !== "remark" || event.level === "warning") events.push(event);
  }
  const [event] = events;
  if (events.length !== 1 || event?.type !== "conversation") {
    throw new Error(`Expected one conversation, but read ${JSON.stringify(events)}`);
  }
  return event.conversation;
}

/** Frameworks differ in how they space and escape a call's arguments. */
function compact(call: string): string {
  return call.replace(/\{.*\}/s, (json) => JSON.stringify(JSON.parse(json)));
}

describe.each(LOGS)("$file", ({ file, spoken, tools }) => {
  it("lists the speakers", async () => {
    const { agents } = await readOnlyConversation(file);
    expect(new Set(agents.map(({ name }) => name))).toEqual(new Set(spoken.map(([speaker]) => speaker)));
  });

  it("gives what each said, in order", async () => {
    const { turns } = await readOnlyConversation(file);
    expect(turns.filter(isMessage).map(({ speaker, content }) => [speaker, content])).toEqual(spoken);
  });

  it("keeps the tool calls and their results", async () => {
    const { turns } = await readOnlyConversation(file);
    const traffic = turns
      .filter(({ kind }) => kind === "tool_call" || kind === "tool_result")
      .map(({ kind, speaker, content }) => [kind, speaker, kind === "tool_call" ? compact(content) : content]);
    expect(traffic).toEqual(tools);
  });
});
