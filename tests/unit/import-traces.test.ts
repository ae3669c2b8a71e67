import { describe, expect, it } from "vitest";
import { peeled } from "@/lib/import/records/embedded";
import { jsonl, read } from "./import-support";

const user = (content: string) => ({ role: "user", content });
const reply = (content: string) => ({ role: "assistant", content });
const span = (id: number, parent: number | null, attributes: object, trace = "t") => ({
  trace_id: trace,
  span_id: `s${id}`,
  parent_span_id: parent && `s${parent}`,
  start_time: id,
  attributes,
});
const chat = (input: object[], text: string) => ({
  "gen_ai.operation.name": "chat",
  "session.id": "one",
  "gen_ai.input.messages": JSON.stringify(input),
  "gen_ai.output.messages": JSON.stringify([reply(text)]),
});
const agent = (name: string) => ({ "gen_ai.agent.name": name });
const run = { id: "r", trace_id: "r", dotted_order: "x" };

describe("traces", () => {
  it.each([
    [
      "repeated history once, and repeated words twice",
      [span(1, null, chat([user("Go")], "Red")), span(2, null, chat([user("Go"), reply("Red"), user("Go")], "Red"))],
      ["user: Go", "assistant: Red", "user: Go", "assistant: Red"],
    ],
    [
      "the same request in two traces of a session",
      [span(1, null, chat([user("Go")], "Red")), span(2, null, chat([user("Go")], "Blue"), "u")],
      ["user: Go", "assistant: Red", "user: Go", "assistant: Blue"],
    ],
    [
      "a subagent's user as its caller",
      [
        span(4, 3, chat([user("Count")], "Six")),
        span(3, 1, agent("Clerk")),
        span(2, 1, chat([user("Go")], "Wait")),
        span(1, null, agent("Lead")),
      ],
      ["user: Go", "Lead: Wait", "Lead: Count", "Clerk: Six"],
    ],
    [
      "nested Langfuse generations, encoded twice",
      [
        {
          trace: { id: "t" },
          observations: [
            { id: "a", type: "AGENT", name: "Guide" },
            { id: "b", type: "GENERATION", parentObservationId: "a", output: "Left" },
            {
              id: "c",
              type: "GENERATION",
              parent_observation_id: "b",
              input: JSON.stringify(JSON.stringify([user("Way?")])),
              output: "Left",
            },
          ],
        },
      ],
      ["user: Way?", "Guide: Left"],
    ],
    [
      "a LangSmith post and its patch",
      [
        { post: [{ ...run, run_type: "chain" }] },
        {
          ...run,
          outputs: {
            messages: [
              { type: "human", content: "Way?" },
              { type: "ai", content: "Left" },
            ],
          },
        },
      ],
      ["human: Way?", "ai: Left"],
    ],
  ])("reads %s", async (_, records, turns) => {
    const { conversations, problems } = await read(jsonl(...records));
    expect(problems).toEqual([]);
    expect(conversations.map((found) => found.turns.map((turn) => `${turn.speaker}: ${turn.content}`))).toEqual([
      turns,
    ]);
  });

  it.each([
    ["Content capture may be off", [span(1, null, { "gen_ai.operation.name": "chat" })]],
    ["form a loop", [span(1, 2, chat([user("Go")], "Red")), span(2, 1, {})]],
  ])("reports: %s", async (message, records) => {
    await expect(read(jsonl(...records))).rejects.toThrow(message);
  });
});

it("JSON in a field is opened unless it is nested too deep, whatever its brackets and quotes", () => {
  expect(peeled(JSON.stringify(["[".repeat(1000)]))).toEqual(["[".repeat(1000)]);
  const [open, close] = ["[", "]"].map((bracket) => bracket.repeat(1e5));
  for (const deep of [`${open}${close}`, `['"', ${open}${close}]`, `[${"(".repeat(1e5)}${")".repeat(1e5)}]`])
    expect(peeled(deep)).toBe(deep);
});
