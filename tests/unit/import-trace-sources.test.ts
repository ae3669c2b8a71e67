import { shuffler } from "d3-array";
import { describe, expect, it } from "vitest";
import { readLogs } from "@/lib/import/conversations/read";
import { inChunks, jsonl, read } from "./import-support";
import { chat, draftsOf, linesOf, reply, said, span, user } from "./trace-support";

const TALK = ["user: Way?", "assistant: Left", "user: Far?", "assistant: No"];
const HISTORY = [user("Way?"), reply("Left"), user("Far?")];

const typed = (fields: Record<string, string>) =>
  Object.entries(fields).map(([key, stringValue]) => ({ key, value: { stringValue } }));
const log = (time: number, role: string, content: string, spanId = "s1") => ({
  traceId: "t",
  spanId,
  timeUnixNano: String(time),
  eventName: role === "choice" ? "gen_ai.choice" : `gen_ai.${role}.message`,
  body: { kvlistValue: { values: typed({ content }) } },
});
const batch = (...logRecords: object[]) => ({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] });
const twoCalls = [
  log(1, "user", "Way?"),
  log(2, "choice", "Left"),
  log(3, "user", "Way?"),
  log(4, "assistant", "Left"),
  log(5, "user", "Far?"),
  log(6, "choice", "No"),
];

describe("log records", () => {
  it("are a conversation without their span, and other logs are passed over", () => {
    expect(said(batch(...twoCalls, { body: { stringValue: "Listening" } }))).toEqual(TALK);
  });

  it("take their agent, model and conversation from their span", () => {
    const attributes = { "gen_ai.request.model": "m", "gen_ai.agent.name": "Guide", "session.id": "one" };
    expect(draftsOf(batch(...twoCalls.slice(0, 2)), span(1, null, attributes))).toMatchObject([
      { id: "one", agents: [{ name: "Guide", model: "m" }], turns: [{ speaker: "user" }, { speaker: "Guide" }] },
    ]);
  });

  it("may hold a whole call, and need no trace", () => {
    const call = (timestamp: number, id: string, input: object[], text: string) => ({
      timestamp,
      body: null,
      attributes: chat(input, text, { "gen_ai.conversation.id": id }),
    });
    const calls = [
      call(1, "a", [user("Way?")], "Left"),
      call(2, "b", [user("Hi")], "Yes"),
      call(3, "a", HISTORY, "No"),
    ];
    expect(draftsOf(...calls).map(linesOf)).toEqual([TALK, ["user: Hi", "assistant: Yes"]]);
  });

  it("count once when a batch is sent again, and twice when one batch repeats words", () => {
    const sent = batch(log(1, "user", "yes"), log(1, "assistant", "Sure?"), log(1, "user", "yes"));
    expect(said(sent, sent)).toEqual(["user: yes", "assistant: Sure?", "user: yes"]);
  });

  it("give the same drafts as their spans do in any order", () => {
    const records = [
      ...twoCalls.map((record) => batch(record)),
      span(1, null, { "agent.name": "Guide", "session.id": "one" }),
      span(7, 1, chat([...HISTORY, reply("No"), user("Sure?")], "Yes")),
      span(8, 1, chat([...HISTORY, reply("No"), user("Sure?"), reply("Yes"), user("Bye")], "Bye now"), {
        start_time: 7,
        end_time: 7,
      }),
    ];
    const expected = draftsOf(...records);
    expect(expected[0]?.turns).toHaveLength(8);
    let seed = 1;
    const shuffle = shuffler(() => {
      seed = (seed * 16807) % 2147483647;
      return seed / 2147483647;
    });
    for (let round = 0; round < 30; round++) expect(draftsOf(...shuffle([...records, ...records]))).toEqual(expected);
  });
});

describe("the files of one import", () => {
  async function readAll(...texts: string[]) {
    const events = [];
    const files = texts.map((text, index) => ({ name: `${index}.jsonl`, bytes: () => inChunks(text) }));
    for await (const event of readLogs(files)) events.push(event);
    return events;
  }
  const sources: [string, (id: number, input: object[], text: string) => object][] = [
    ["OpenTelemetry", (id, input, text) => span(id, null, chat(input, text))],
    ["Langfuse", (id, input, output) => ({ id, traceId: "t", type: "GENERATION", startTime: id, input, output })],
    [
      "LangSmith",
      (id, messages, text) => ({
        id,
        trace_id: "t",
        run_type: "llm",
        start_time: id,
        inputs: { messages },
        outputs: reply(text),
      }),
    ],
  ];

  it.each(sources)("share a trace of %s, and a copy counts once", async (_, call) => {
    const [first, second] = [call(1, [user("Way?")], "Left"), call(2, HISTORY, "No")];
    const events = await readAll(jsonl(second), jsonl(first, second));
    expect(events.flatMap((event) => (event.type === "conversation" ? [linesOf(event.conversation)] : []))).toEqual([
      TALK,
    ]);
  });

  it("have a problem told of the file that it is in", async () => {
    const empty = span(2, null, { "gen_ai.operation.name": "chat" }, { trace_id: "u" });
    const events = await readAll(jsonl(span(1, null, chat(HISTORY, "No"))), jsonl(empty));
    expect(events.filter(({ type }) => type === "problem")).toMatchObject([{ path: "1.jsonl", line: 1 }]);
  });
});

describe("a table of spans", () => {
  const python = (messages: { role: string; content: string }[], between = ", ") =>
    `[${messages.map(({ role, content }) => `{'message.role': '${role}', 'message.content': '${content}'}`).join(between)}]`;
  const nested = (messages: object[]) => messages.map((message) => ({ message }));
  const ids = { "context.span_id": "a", "context.trace_id": "t", name: "llm", span_kind: "LLM", parent_id: "" };
  const columns = (input: unknown, output: unknown) => ({
    ...ids,
    "attributes.llm.input_messages": input,
    "attributes.llm.output_messages": output,
  });
  const llm = { input_messages: nested(HISTORY), output_messages: nested([reply("No")]) };
  const csv = (row: object) =>
    [Object.keys(row), Object.values(row).map((cell) => `"${cell.replaceAll('"', '""')}"`)].join("\n");
  const longName = { "attributes.traceloop.association.properties.langgraph_checkpoint_ns": "" };

  it.each([
    ["Python's lists", csv(columns(python(HISTORY), python([reply("No")])))],
    ["long column names", csv({ ...columns(python(HISTORY), python([reply("No")])), ...longName })],
    ["NumPy's lists", csv(columns(python(HISTORY, "\n "), python([reply("No")])))],
    ["one column of attributes", csv({ ...ids, attributes: JSON.stringify({ llm }) })],
    ["bare attribute names", csv({ span_id: "a", trace_id: "t", ...chat(HISTORY, "No") })],
    ["flat JSON", jsonl(columns(llm.input_messages, llm.output_messages))],
    ["nested attributes", jsonl(span(1, null, { openinference: { span: { kind: "LLM" } }, llm }))],
  ])("is read with %s", async (_, file) => {
    expect((await read(file)).conversations.map(linesOf)).toEqual([TALK]);
  });

  it("keeps a call's arguments, and a tool's failure", () => {
    const calls = `[{'message.role': 'assistant', 'message.tool_calls': [{'tool_call.function.name': 'pay', 'tool_call.function.arguments': '{"id": 7}'}]}]`;
    const tool = { name: "pay", span_kind: "TOOL", status_code: "ERROR", status_message: "shut" };
    const rows = [
      { ...columns(python([user("Pay")]), calls), start_time: "2025-01-02 03:04:05+00:00" },
      { ...columns("", ""), ...tool, "context.span_id": "b", start_time: "2025-01-02 03:04:06.5+00:00" },
    ];
    expect(said(...rows)).toEqual([
      "user: Pay",
      'assistant (tool_call): pay({"id": 7})',
      "pay (tool_result): Error: shut",
    ]);
  });
});
