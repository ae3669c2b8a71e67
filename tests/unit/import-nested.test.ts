import { describe, expect, it } from "vitest";
import { nested } from "@/lib/import/formats/nested";
import { openAiChat } from "@/lib/import/formats/openai-chat";
import { joiningViews } from "@/lib/import/nested/view-log";
import { jsonl, read, turnsOf } from "./import-support";

const user = (content: unknown) => ({ role: "user", content });
const assistant = (content: unknown) => ({ role: "assistant", content });
const system = (content: string) => ({ role: "system", content });
const chat = [user("Is it far?"), assistant("Two miles.")];
const said = ["user: Is it far?", "assistant: Two miles."];
const named = ["Ada: Is it far?", "Bo: Two miles or so.", "Ada: Then I will walk."];
const namedPairs = named.map((line) => line.split(": "));
const parts = (text: string) => ({ parts: [{ text }] });

describe("a list of messages", () => {
  it.each<[string, unknown, string[]]>([
    ["deep under unknown keys", { a: { b: { c: chat } } }, said],
    ["in a record that has a type", { type: "trip", log: chat }, said],
    ["in a string of JSON", { messages: JSON.stringify(chat) }, said],
    ["encoded twice", { blob: JSON.stringify(JSON.stringify(chat)) }, said],
    [
      "as NumPy prints it",
      { x: "[{'role': 'user', 'content': 'Is it far?'}\n {'role': 'assistant', 'content': 'Two miles.'}]" },
      said,
    ],
    ["beside examples", { few_shot: [user("Hi"), assistant("Hello")], played: chat }, said],
    ["of pairs", { lines: namedPairs }, named],
    ["of pairs, as the whole file", namedPairs, named],
    ["of numbered pairs", { log: namedPairs.map((pair, place) => [place, ...pair]) }, named],
    ["with unknown fields", { turns: namedPairs.map(([wer, was]) => ({ wer, was })) }, named],
    ["of question and answer fields", { turns: [{ question: "Is it far?", answer: "Two miles." }] }, said],
    [
      "with a field for each speaker",
      { rounds: [{ Ada: "Is it far?", Bo: "Two miles or so." }, { Ada: "Then I will walk." }] },
      named,
    ],
    ["among events", { messages: [{ type: "start" }, ...chat] }, said],
    ["beside a title and a summary", { name: "Walk", text: "About a walk", log: chat }, said],
    [
      "newest first",
      { data: chat.map((message, place) => ({ ...message, created_at: 1772442000 + place })).reverse() },
      said,
    ],
    ["of strings", { turns: named }, named],
    ["of questions and answers", { history: [["Is it far?", "Two miles."]] }, said],
    [
      "before a newer question",
      { history: [["Hi there.", "Hello."]], query: "Is it far?", response: "Two miles." },
      ["user: Hi there.", "assistant: Hello.", ...said],
    ],
    ["with other names in turns", { turns: namedPairs.map(([agent, text]) => ({ agent, text })) }, named],
    [
      "with a kind and no role",
      {
        messages: [
          { type: "user", text: "Is it far?" },
          { type: "bot", text: "Two miles." },
        ],
      },
      said,
    ],
    ["of wrapped messages", { messages: chat.map((message) => ({ seen: true, message })) }, said],
    ["in a map by id", { posts: { m1: chat[0], m2: chat[1] } }, said],
    [
      "with texts that have a value",
      { data: chat.map(({ role, content }) => ({ role, content: [{ type: "text", text: { value: content } }] })) },
      said,
    ],
    ["split into a prompt and a completion", { prompt: [chat[0]], completion: [chat[1]] }, said],
    ["in calls that repeat each other", { calls: [{ sent: [chat[0]] }, { sent: chat }] }, said],
    ["in an Ollama exchange", { request: { messages: [chat[0]] }, response: { message: chat[1] } }, said],
    [
      "in a Bedrock exchange",
      {
        request: { messages: [user([{ text: "Is it far?" }])], system: [{ text: "Be brief." }] },
        response: { output: { message: assistant([{ text: "Two miles." }]) } },
      },
      said,
    ],
    [
      "in a request body that is a string",
      { body: JSON.stringify({ messages: [chat[0]] }), response: JSON.stringify({ choices: [{ message: chat[1] }] }) },
      said,
    ],
  ])("is read %s", async (_, record, turns) => {
    expect(await turnsOf(jsonl(record))).toEqual([turns]);
  });

  it("is read from a cell", async () => {
    const cell = JSON.stringify(JSON.stringify(chat)).replaceAll('"', '""');
    const { conversations } = await read(`id,variant,payload\nc1,a,"${cell}"\n`);
    expect(conversations).toMatchObject([
      { id: "c1", metadata: { variant: "a" }, turns: [{}, { content: "Two miles." }] },
    ]);
  });

  it("is not a list of files, or the copy that an event or a message carries", async () => {
    const files = [
      { name: "a.txt", content: "One two three" },
      { name: "b.txt", content: "Four five six" },
    ];
    expect(nested.recognises({ made: files })).toBe(false);
    const passages = ["wiki", "news", "wiki"].map((source) => ({ source, content: "The inn lies two miles off." }));
    expect(nested.recognises({ question: "Is it far?", answer: "Two miles.", passages })).toBe(false);
    const log = jsonl({ type: "llm_call", sent: chat }, { speaker: "Ada", text: "Hi", seen: chat });
    expect(await turnsOf(log)).toEqual([["Ada: Hi"]]);
  });

  it("takes a Gemini request's prompt and reply, and only the last request of a series", async () => {
    const exchange = (texts: string[], reply: string) => ({
      request: {
        systemInstruction: parts("Be brief."),
        contents: texts.map((text, place) => ({ role: place % 2 ? "model" : "user", ...parts(text) })),
      },
      response: { candidates: [{ content: { role: "model", ...parts(reply) } }] },
    });
    const { conversations } = await read(jsonl(exchange(["A"], "B"), exchange(["A", "B", "C"], "D")));
    expect(conversations.map(({ turns }) => turns.map(({ content }) => content))).toEqual([["A", "B", "C", "D"]]);
    expect(conversations[0]?.agents[1]).toEqual({ name: "model", instructions: "Be brief." });
    expect(conversations[0]?.metadata).toEqual({});
  });

  it("reads Pydantic AI's parts", async () => {
    const call = { tool_name: "map", tool_call_id: "1" };
    const request = (part: object) => ({ kind: "request", instructions: "Be brief.", parts: [part] });
    const file = JSON.stringify([
      request({ part_kind: "user-prompt", content: "Is it far?" }),
      {
        kind: "response",
        parts: [
          { part_kind: "thinking", content: "Hm" },
          { part_kind: "tool-call", ...call, args: { to: "inn" } },
        ],
      },
      request({ part_kind: "tool-return", ...call, content: 2 }),
      { kind: "response", parts: [{ part_kind: "text", content: "Two miles." }] },
    ]);
    expect(await turnsOf(file)).toEqual([
      [said[0], "assistant reasoning: Hm", 'assistant tool_call: map({"to":"inn"})', "map tool_result: 2", said[1]],
    ]);
    expect((await read(file)).conversations[0]?.agents[1]?.instructions).toBe("Be brief.");
  });
});

describe("a record with several lists", () => {
  it.each<[string, unknown, string[]]>([
    [
      "a list",
      [
        { id: "a", log: chat },
        { id: "b", log: chat },
      ],
      ["a", "b"],
    ],
    ["a map", { t1: chat, t2: chat }, ["t1", "t2"]],
    ["a list of lists", [chat, chat], ["log.jsonl:1/1", "log.jsonl:1/2"]],
    [
      "a list of native records",
      ["a", "b"].map((id) => ({ id, turns: [{ speaker: "Ada", content: "Hi" }] })),
      ["a", "b"],
    ],
  ])("gives a conversation for each in %s", async (_, results, ids) => {
    const { conversations } = await read(jsonl({ variant: "x", results }));
    expect(conversations.map(({ id, metadata }) => [id, metadata])).toEqual(ids.map((id) => [id, { variant: "x" }]));
  });

  it("joins rounds", async () => {
    const rounds = [1, 2].map((round) => ({
      round,
      said: [
        { agent: "Ada", text: `Bid ${round}` },
        { agent: "Bo", text: "No" },
      ],
    }));
    const { conversations } = await read(jsonl({ game_id: "g", rounds }));
    expect(conversations.map(({ id, turns }) => [id, turns.map(({ round }) => round)])).toEqual([["g", [1, 1, 2, 2]]]);
  });

  it("joins two players' views, whoever begins", async () => {
    const players = [
      {
        name: "Bo",
        messages: [
          system("Guide."),
          user("Ada: Is it far?"),
          assistant("Two miles or so."),
          user("Ada: Then I will walk."),
        ],
      },
      {
        name: "Ada",
        messages: [
          system("Ask."),
          assistant("Is it far?"),
          user("Bo: Two miles or so."),
          assistant("Then I will walk."),
        ],
      },
    ];
    expect(await turnsOf(jsonl({ players }))).toEqual([named]);
    expect(await turnsOf(jsonl(...players, ...players))).toEqual([named, named]);
    const [conversation] = (await read(jsonl({ players }))).conversations;
    expect(conversation?.agents).toEqual([
      { name: "Bo", instructions: "Guide." },
      { name: "Ada", instructions: "Ask." },
    ]);
  });

  it("streams named chats that only share a greeting", () => {
    const reader = joiningViews(openAiChat).open();
    const lines = Array.from({ length: 100 }, (_, place) => place + 1);
    const early = lines.flatMap((line) => {
      const value = { name: `chat ${line}`, messages: [user("Hello"), assistant("Hello")] };
      return [...reader.add({ type: "record", value, line, position: String(line), characters: 0 })];
    });
    expect(early).toHaveLength(79);
    expect([...early, ...reader.finish()].map(({ line }) => line)).toEqual(lines);
  });

  it("keeps a private message and the host's words, once each", async () => {
    const views = {
      Ada: [user("Begin."), assistant("Vote Cy"), user("Bo: Yes"), assistant("Done")],
      Bo: [user("Begin."), user("Ada: Vote Cy"), assistant("Yes"), user("Ada: Done")],
      Cy: [user("Begin."), user("Bo: Yes\nAda: Done"), assistant("Oh")],
    };
    const [conversation] = (await read(jsonl({ views }))).conversations;
    expect(conversation?.turns).toEqual([
      { speaker: "user", content: "Begin.", to: ["Ada", "Bo", "Cy"], kind: "system" },
      { speaker: "Ada", content: "Vote Cy", to: ["Bo"] },
      { speaker: "Bo", content: "Yes" },
      { speaker: "Ada", content: "Done" },
      { speaker: "Cy", content: "Oh" },
    ]);
  });
});
