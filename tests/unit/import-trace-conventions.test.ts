import { describe, expect, it } from "vitest";
import { jsonl, read } from "./import-support";
import { chat, draftsOf, linesOf, reply, said, span, user } from "./trace-support";

const kind = (name: string, more: object = {}) => ({ "openinference.span.kind": name, ...more });
const flat = (side: string, messages: object[]) =>
  Object.fromEntries(
    messages.flatMap((message, index) =>
      Object.entries(message).map(([key, value]) => [`llm.${side}_messages.${index}.message.${key}`, value]),
    ),
  );
const llm = (input: object[], output: object[], more: object = {}) =>
  kind("LLM", { ...flat("input", input), ...flat("output", output), ...more });
const leftOut = (what: string, count: number) => ({ kind: "left-out", what, count });

describe("a failed tool", () => {
  const call = { role: "assistant", parts: [{ type: "tool_call", id: "c", name: "pay", arguments: {} }] };
  const asked = span(1, null, chat([user("Pay")], [call]));
  const tool = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "pay" };
  const events = [{ name: "exception", attributes: { "exception.type": "Refused", "exception.message": "no funds" } }];
  const failed = { status: { code: 2, message: "no funds" } };

  it.each([
    [{}, failed, "Error: no funds"],
    [{}, { status: { status_code: "ERROR", description: "no funds" } }, "Error: no funds"],
    [{}, { status: { code: "STATUS_CODE_ERROR" } }, "The tool failed."],
    [{ "error.type": "504" }, {}, "Error: 504"],
    [{}, { events }, "Error: Refused: no funds"],
    [{ "output.value": "sent" }, failed, "Error: no funds\nsent"],
    [{ "output.value": "Error: declined" }, failed, "Error: declined"],
    [{ "output.value": "sent" }, { events, status: { code: 1 } }, "sent"],
  ])("with %j and %j gives %j", (attributes, more, result) => {
    expect(said(asked, span(2, null, { ...tool, ...attributes }, more)).slice(2)).toEqual([
      `pay (tool_result): ${result}`,
    ]);
  });

  it("keeps what the model was told, once", () => {
    const told = { role: "tool", tool_call_id: "c", content: "Try later" };
    const next = span(3, null, chat([user("Pay"), call, told], "Paid"));
    expect(said(asked, span(2, null, tool, failed), next).slice(2)).toEqual([
      "pay (tool_result): Error: no funds\nTry later",
      "assistant: Paid",
    ]);
  });

  it.each([
    {
      id: "a",
      traceId: "t",
      type: "TOOL",
      name: "pay",
      startTime: 1,
      input: "7",
      level: "ERROR",
      statusMessage: "shut",
    },
    {
      id: "a",
      run_type: "tool",
      name: "pay",
      start_time: 1,
      inputs: { id: 7 },
      outputs: { output: null },
      error: "shut",
    },
  ])("shows in Langfuse and LangSmith", async (record) => {
    const { conversations } = await read(jsonl(record));
    expect(conversations.flatMap(linesOf).at(-1)).toBe("pay (tool_result): Error: shut");
  });
});

it("AutoGen's traces, one for each message, are one conversation for each team", () => {
  const [first, second] = ["110bd2d0-cfd9-4782-b1fe-5bea275b8874", "220bd2d0-cfd9-4782-b1fe-5bea275b8874"];
  const trace = (at: number, team: string, agent: string, heard: string[], text: string) => [
    span(
      at,
      null,
      { "gen_ai.agent.name": agent, "gen_ai.agent.id": `${agent}_${team}/${team}` },
      { trace_id: `t${at}` },
    ),
    span(at + 1, at, chat(heard.map(user), text), { trace_id: `t${at}` }),
  ];
  const drafts = draftsOf(
    ...trace(1, first, "planner", ["Plan"], "A walk"),
    ...trace(3, second, "planner", ["Plan more"], "A swim"),
    ...trace(5, first, "critic", ["Plan", "A walk"], "Fine"),
  );
  expect(drafts.map(linesOf)).toEqual([
    ["user: Plan", "planner: A walk", "critic: Fine"],
    ["user: Plan more", "planner: A swim"],
  ]);
});

it("a partner's words in a later trace are not said again, though a user's repeated ones are", () => {
  const call = (at: number, agent: string, input: object[], text: string) =>
    span(at, null, chat(input, text, { "gen_ai.agent.name": agent, "session.id": "one" }), { trace_id: `t${at}` });
  expect(
    said(
      call(1, "guest", [user("Book")], "A room?"),
      call(2, "hotel", [user("A room?")], "Yes"),
      call(3, "guest", [user("Book"), reply("A room?"), user("Yes")], "Bye"),
      call(4, "guest", [user("Bye")], "Bye then"),
    ),
  ).toEqual(["user: Book", "guest: A room?", "hotel: Yes", "guest: Bye", "user: Bye", "guest: Bye then"]);
});

describe("speakers", () => {
  it("the human stays the human in a session's later traces", () => {
    const trace = (trace_id: string, at: number, input: object[], text: string) => [
      span(at, null, { "gen_ai.agent.name": "Flow", "session.id": "one" }, { trace_id }),
      span(at + 1, at, chat(input, text, { "gen_ai.agent.name": "Guide" }), { trace_id }),
    ];
    const later = trace("u", 5, [user("Way?"), reply("Left"), user("Far?")], "No");
    expect(said(...trace("t", 1, [user("Way?")], "Left"), ...later)).toEqual([
      "user: Way?",
      "Guide: Left",
      "user: Far?",
      "Guide: No",
    ]);
  });

  it.each<[string, (name: string) => [object, object?]]>([
    ["graph.node.id", (name) => [kind("CHAIN", { "graph.node.id": name })]],
    ["an agent span's name", (name) => [kind("AGENT", { "graph.node.id": "0a1b2c3d4e" }), { name: `${name}.run` }]],
    ["an OpenLLMetry entity", (name) => [{ "traceloop.span.kind": "agent", "traceloop.entity.name": name }]],
    ["an association", (name) => [{ "traceloop.association.properties.langgraph_node": name }]],
    ["a Vercel function", (name) => [{ "ai.telemetry.functionId": name }]],
  ])("agents named by %s stay apart", (_, named) => {
    const spans = [
      span(1, null, ...named("Ann")),
      span(2, 1, chat([user("Go")], "Five")),
      span(3, null, ...named("Bo")),
      span(4, 3, chat([user("Five")], "Six")),
    ];
    expect(said(...spans)).toEqual(["user: Go", "Ann: Five", "Bo: Six"]);
  });

  it("a step inside an agent, or a span that any agent has, is no agent", () => {
    const spans = [
      span(1, null, { "agent.name": "Ann" }),
      span(2, 1, kind("AGENT"), { name: "AgentExecutor" }),
      span(3, 2, chat([user("Go")], "Five", { "graph.node.id": "draft" })),
    ];
    expect(said(...spans)).toEqual(["user: Go", "Ann: Five"]);
  });

  it("the same words sent twice with no history are said twice", () => {
    const spans = [span(1, null, chat([user("yes")], "Sure?")), span(2, null, chat([user("yes")], "Done"))];
    expect(said(...spans)).toEqual(["user: yes", "assistant: Sure?", "user: yes", "assistant: Done"]);
  });
});

describe("conversations in one trace", () => {
  const named = (id: string) => ({ "gen_ai.conversation.id": id });

  it("stay apart, each with its tools and its later traces", () => {
    const drafts = draftsOf(
      span(1, null, { "session.id": "batch" }),
      span(2, 1, chat([user("Hi")], "One", named("a"))),
      span(3, 1, named("b")),
      span(4, 3, chat([user("Hi")], "Two")),
      span(5, 1, kind("TOOL", { "tool.name": "ring", "input.value": "9" })),
      span(6, null, chat([user("More")], "Three", named("a")), { trace_id: "u" }),
    );
    expect(drafts.map((draft) => [draft.id, ...linesOf(draft)])).toEqual([
      ["a", "user: Hi", "assistant: One", "user: More", "assistant: Three"],
      ["b", "user: Hi", "assistant: Two", "assistant (tool_call): ring(9)"],
    ]);
  });

  it("stay apart when only agents' spans were recorded", () => {
    const run = (id: string) => kind("AGENT", { "session.id": id, "input.value": "Hi", "output.value": id });
    expect(draftsOf(span(1, null, {}), span(2, 1, run("a")), span(3, 1, run("b"))).map(linesOf)).toEqual([
      ["user: Hi", "assistant: a"],
      ["user: Hi", "assistant: b"],
    ]);
  });

  it("one that a tool starts is part of its caller's", () => {
    const spans = [
      span(1, null, named("a")),
      span(2, 1, chat([user("Hi")], "Wait")),
      span(3, 1, kind("TOOL")),
      span(4, 3, chat([user("Count")], "Six", named("inner"))),
    ];
    expect(draftsOf(...spans).map(({ id }) => id)).toEqual(["a"]);
  });
});

describe("what nobody said", () => {
  it.each(["GUARDRAIL", "EVALUATOR"])("a call under %s is neither speech nor prompt", (type) => {
    const [draft] = draftsOf(
      span(1, null, { "agent.name": "Ann" }),
      span(2, 1, kind(type)),
      span(3, 2, chat([{ role: "system", content: "Judge." }, user("Safe?")], "Yes", { "agent.name": "Judge" })),
      span(4, 1, chat([user("Go")], "Five")),
    );
    expect(draft?.agents).toEqual([{ name: "Ann" }]);
    expect(draft && linesOf(draft)).toEqual(["user: Go", "Ann: Five"]);
    expect(draft?.adjustments).toEqual([leftOut(`${type.toLowerCase()} calls`, 1)]);
  });

  it("redacted text is left out, and is named as the cause when nothing else is there", async () => {
    const hidden = [{ role: "system", content: "__REDACTED__" }, user("__REDACTED__")];
    expect(draftsOf(span(1, null, llm(hidden, [reply("Five")])))).toMatchObject([
      { agents: [{ name: "assistant" }], turns: [{ content: "Five" }], adjustments: [leftOut("redacted texts", 2)] },
    ]);
    await expect(read(jsonl(span(1, null, llm(hidden, []))))).rejects.toThrow("hidden when it was recorded");
  });

  const [first, second] = [reply("Red"), reply("Blue")];
  it.each([
    chat([user("Go")], [first, second]),
    llm([user("Go")], [first, second], { "llm.invocation_parameters": '{"n": 2}' }),
    llm([user("Go")], [], { "output.value": JSON.stringify({ choices: [{ message: first }, { message: second }] }) }),
  ])("of several choices, the one that the talk goes on from is kept", (attributes) => {
    expect(said(span(1, null, attributes))).toEqual(["user: Go", "assistant: Red"]);
    const [draft] = draftsOf(span(1, null, attributes), span(2, null, chat([user("Go"), second, user("Why?")], "Sky")));
    expect(draft && linesOf(draft)).toEqual(["user: Go", "assistant: Blue", "user: Why?", "assistant: Sky"]);
    expect(draft?.adjustments).toEqual([leftOut("alternative replies", 1)]);
  });
});

describe("tool parts", () => {
  const use = (prefix: string, id?: string) => ({
    [`${prefix}.tool_call.id`]: id,
    [`${prefix}.tool_call.function.name`]: "find",
    [`${prefix}.tool_call.function.arguments`]: '{"q":1}',
  });
  const part = (id?: string) => ({
    role: "assistant",
    "contents.0.message_content.type": "tool_use",
    ...use("contents.0", id),
  });

  it.each([part("c"), { ...part("c"), ...use("tool_calls.0", "c") }, { ...part(), ...use("tool_calls.0") }])(
    "a tool_use part is one call with its name and arguments",
    (message) => expect(said(span(1, null, llm([], [message])))).toEqual(['assistant (tool_call): find({"q":1})']),
  );

  it("a server's tool keeps its data, and the reply stays the model's", () => {
    const parts = [
      { type: "server_tool_call", id: "c", name: "run", server_tool_call: { code: "1+1" } },
      { type: "server_tool_call_response", id: "c", server_tool_call_response: { out: 2 } },
      { type: "text", content: "Two" },
    ];
    expect(said(span(1, null, chat([user("Add")], [{ role: "assistant", parts }])))).toEqual([
      "user: Add",
      'assistant (tool_call): run({"code":"1+1"})',
      'run (tool_result): {"out":2}',
      "assistant: Two",
    ]);
  });

  const call = { toolCallId: "c", toolName: "find", input: { q: 1 } };
  const step = (messages: object[], response: object) => ({
    "ai.operationId": "ai.streamText.doStream",
    "ai.prompt.messages": JSON.stringify(messages),
    ...response,
  });
  const result = { type: "tool-result", toolCallId: "c", toolName: "find", output: { type: "text", value: "Oslo" } };
  const history = [
    user("Where?"),
    { role: "assistant", content: [{ type: "tool-call", ...call }] },
    { role: "tool", content: [result] },
  ];
  const toolSpan = { "ai.toolCall.name": "find", "ai.toolCall.id": "c", "ai.toolCall.result": '"Oslo"' };

  it.each([[[]], [[span(3, 1, toolSpan, { name: "ai.toolCall" })]]])("Vercel AI SDK steps are read once", (tools) => {
    const spans = [
      span(1, null, {
        "ai.operationId": "ai.streamText",
        "ai.prompt": '{"prompt":"Where?"}',
        "ai.response.text": "North",
      }),
      span(2, 1, step([user("Where?")], { "ai.response.toolCalls": JSON.stringify([call]) })),
      span(4, 1, step(history, { "ai.response.text": "North" })),
    ];
    expect(said(...spans, ...tools)).toEqual([
      "user: Where?",
      'assistant (tool_call): find({"q":1})',
      "find (tool_result): Oslo",
      "assistant: North",
    ]);
  });
});

describe("a span that was cut", () => {
  const messages = Array.from({ length: 81 }, (_, index) => (index % 2 ? reply : user)(`Line ${index}`));

  it.each([
    ["newest", 0],
    ["oldest", -126],
  ])("is read from input.value when its %s attributes were dropped", (_, from) => {
    const kept = Object.fromEntries(Object.entries(flat("input", messages)).slice(from).slice(0, 126));
    const [draft] = draftsOf(span(1, null, kind("LLM", { ...kept, "input.value": JSON.stringify({ messages }) })));
    expect(draft?.turns.map(({ content }) => content)).toEqual(messages.map(({ content }) => content));
  });

  it("gives no JSON as speech and no turn twice, wherever the cut falls", () => {
    const input = [user("Go"), reply('Say "red"\né'), user("Why not?")];
    const whole = JSON.stringify(input).replace("é", "\\u00e9");
    for (let length = 8; length < whole.length; length++) {
      const cut = chat([], "Because", { "gen_ai.input.messages": whole.slice(0, length) });
      const [draft] = draftsOf(span(1, null, chat([user("Go")], 'Say "red"\né')), span(2, null, cut));
      const texts = draft?.turns.map(({ content }) => content.replace(" [cut short]", "")) ?? [];
      expect(texts.slice(0, 2)).toEqual(["Go", 'Say "red"\né']);
      expect(texts.length).toBeLessThanOrEqual(4);
      expect("Why not?".startsWith(texts.slice(2, -1).join())).toBe(true);
      expect(draft?.adjustments).toHaveLength(1);
    }
  });

  it("is not completed by an earlier turn that starts in the same way", () => {
    const cut = chat([user("Turn left?")], "", { "gen_ai.output.messages": '[{"role":"assistant","content":"Turn le' });
    const next = chat([user("Turn left?"), reply("Turn left now")], "Stop");
    expect(said(span(1, null, cut), span(2, null, next))[1]).toBe("assistant: Turn left now");
  });

  it("is completed by a later call that holds the text whole", () => {
    const cut = chat([], "", { "gen_ai.output.messages": '[{"role":"assistant","content":"Turn le' });
    expect(said(span(1, null, cut))).toEqual(["assistant: Turn le [cut short]"]);
    expect(said(span(1, null, cut), span(2, null, chat([reply("Turn left"), user("Then?")], "Stop")))).toEqual([
      "assistant: Turn left",
      "user: Then?",
      "assistant: Stop",
    ]);
  });
});
