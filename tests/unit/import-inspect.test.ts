import { expect, test } from "vitest";
import { inspect } from "@/lib/import/formats/inspect";

const say = (id: string, role: string, content: unknown, more = {}) => ({ id, role, content, ...more });
const agentSpan = (id: string, parent_id?: string) => ({ event: "span_begin", type: "agent", id, name: id, parent_id });
const call = (role: string | null, span_id: string | null, input: unknown[], ...replies: unknown[]) => ({
  event: "model",
  role,
  span_id,
  input,
  output: { choices: replies.map((message) => ({ message })) },
});
const ask = say("ask", "user", "Plan a picnic");
const answer = say("answer", "assistant", "Saturday, by the lake");

function reading(messages: unknown[], events: unknown[] = [], attachments = {}) {
  const value = { eval: {}, samples: [{ id: 1, messages, events, attachments }] };
  const [finding] = inspect.open().add({ type: "record", value, line: 1, position: "1", characters: 0 });
  if (finding?.type !== "draft") throw new Error("The sample was not read.");
  const { turns, agents, adjustments } = finding.draft;
  const lines = turns.map(({ speaker, kind, content }) => `${speaker}${kind ? ` (${kind})` : ""}: ${content}`);
  return { lines, agents, adjustments };
}

test("a tool that the provider ran keeps its name, arguments, result and error", () => {
  const content = [
    { type: "tool_use", tool_type: "web_search", id: "1", name: "", arguments: "rain", result: "attachment://a" },
    { type: "tool_use", tool_type: "mcp_call", id: "2", name: "book", arguments: "{}", result: "", error: "Full" },
    { type: "text", text: "Booked" },
  ];
  expect(reading([say("1", "assistant", content)], [], { a: "Dry" }).lines).toEqual([
    "assistant (tool_call): web_search(rain)",
    "web_search (tool_result): Dry",
    "assistant (tool_call): book({})",
    "book (tool_result): Error: Full",
    "assistant: Booked",
  ]);
});

test.each([
  [{ error: { type: "permission", message: "Not allowed" } }, "Not allowed"],
  [{ error: { type: "timeout", message: "" } }, "Error: timeout"],
  [{ tool_error: "No such file" }, "No such file"],
])("a failed tool shows its failure: %j", (failure, shown) => {
  const { lines } = reading([say("1", "tool", "", { function: "bash", ...failure })]);
  expect(lines).toEqual([`bash (tool_result): ${shown}`]);
});

test("internal data and redacted reasoning are nobody's words, and are counted", () => {
  const data = { type: "data", data: { compacted: "gAAAA" } };
  const hidden = { type: "reasoning", reasoning: "gBBBB", redacted: true };
  const reply = say("2", "assistant", [data, hidden, { ...hidden, summary: "Weather" }, { type: "text", text: "Go" }]);
  expect(reading([say("1", "user", [data]), reply])).toMatchObject({
    lines: ["assistant (reasoning): Weather", "assistant: Go"],
    adjustments: [
      { kind: "left-out", what: "internal data parts", count: 2 },
      { kind: "left-out", what: "redacted reasoning parts", count: 2 },
    ],
  });
});

test.each(["monitor", "trusted_monitor", "Grader", "judge"])("a %s's call is neither speech nor a prompt", (role) => {
  const { lines, agents, adjustments } = reading(
    [ask, answer],
    [
      agentSpan("lead"),
      call(null, "lead", [ask], answer),
      agentSpan("cook", "lead"),
      call(role, "cook", [say("3", "system", "Watch"), say("4", "user", "Rate it")], say("5", "assistant", "2/10")),
      call(null, "cook", [say("6", "user", "Food?")], say("7", "assistant", "Pie")),
    ],
  );
  expect(lines).toEqual(["user: Plan a picnic", "lead: Saturday, by the lake", "lead: Food?", "cook: Pie"]);
  expect(JSON.stringify(agents)).not.toContain("Watch");
  expect(adjustments).toEqual([{ kind: "left-out", what: "calls by monitors and graders", count: 1 }]);
});

test("models with roles of their own are agents, and what one hears of another is not said twice", () => {
  const events = [
    call("host", null, [ask], answer),
    call("guest", null, [say("3", "user", "attachment://a")], say("4", "assistant", "Sunday is drier")),
  ];
  expect(reading([ask], events, { a: answer.content }).lines).toEqual([
    "user: Plan a picnic",
    "host: Saturday, by the lake",
    "guest: Sunday is drier",
  ]);
});

test("a simulated user speaks once, as the user", () => {
  const events = [
    call("customer", null, [say("1", "system", "Play a customer")], say("2", "assistant", "Plan a picnic")),
    call(null, null, [ask], answer),
  ];
  expect(reading([ask, answer], events)).toMatchObject({
    lines: ["user: Plan a picnic", "assistant: Saturday, by the lake"],
    adjustments: [],
  });
});

test("of several choices, only the one that the conversation went on with is speech", () => {
  const events = [
    call("host", null, [ask], say("3", "assistant", "Never"), answer),
    call("guest", null, [], say("4", "assistant", "Good"), say("5", "assistant", "Bad")),
  ];
  expect(reading([ask, answer], events)).toMatchObject({
    lines: ["user: Plan a picnic", "host: Saturday, by the lake", "guest: Good"],
    adjustments: [{ kind: "left-out", what: "alternative replies", count: 2 }],
  });
});
