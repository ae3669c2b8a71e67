import { describe, expect, it } from "vitest";
import { jsonl, read, turnsOf } from "./import-support";

const walk = ["Is it far to the mill?", "Two miles or so.", "Then I will walk.", "Take the river path."];
const meal = ["Is there any soup left?", "Only the leek one.", "That will do for me.", "I will warm it up."];
const roleAt = (place: number) => (place % 2 ? "assistant" : "user");
const nameAt = (place: number) => (place % 2 ? "Bo" : "Ada");
const chat = (texts: string[]) => texts.map((content, place) => ({ role: roleAt(place), content }));
const byRole = (texts: string[]) => texts.map((text, place) => `${roleAt(place)}: ${text}`);
const byName = (texts: string[]) => texts.map((text, place) => `${nameAt(place)}: ${text}`);
const cell = (value: unknown) => `"${JSON.stringify(value).replaceAll('"', '""')}"`;

describe("what chat services export", () => {
  it("reads Teams senders, whether people or applications", async () => {
    const value = walk.map((content, place) => ({
      from: { user: null, [place % 2 ? "application" : "user"]: { id: `8e${place % 2}`, displayName: nameAt(place) } },
      body: { contentType: "text", content },
    }));
    expect(await turnsOf(jsonl({ value }))).toEqual([byName(walk)]);
  });

  it("joins Telegram's styled runs as they were written", async () => {
    const text = ["Two ", { type: "bold", text: "mile" }, "s."];
    expect(await turnsOf(jsonl({ messages: [{ from: "Bo", text }] }))).toEqual([["Bo: Two miles."]]);
  });

  it("reads the body of a Matrix message", async () => {
    const messages = walk.map((body, place) => ({ sender: nameAt(place), content: { msgtype: "m.text", body } }));
    expect(await turnsOf(jsonl({ messages }))).toEqual([byName(walk)]);
  });

  it("starts an issue's comments with the issue", async () => {
    const [post, ...comments] = walk.map((body, place) => ({ body, author: { name: nameAt(place) } }));
    expect(await turnsOf(jsonl({ title: "The mill", ...post, comments }))).toEqual([byName(walk)]);
  });

  it("starts a thread with the message beside its replies, once", async () => {
    const [source, ...replies] = walk.map((body, place) => ({ body, author: { name: nameAt(place) } }));
    const close = { part_type: "close", body: null, author: { name: "Bo" } };
    for (const parts of [replies, [source, ...replies]]) {
      const thread = { source, conversation_parts: { conversation_parts: [...parts, close] } };
      expect(await turnsOf(jsonl(thread))).toEqual([byName(walk)]);
    }
  });
});

describe("what frameworks and proxies export", () => {
  const calls = [1, 3].map((count) => ({
    messages: chat(walk).slice(0, count),
    response: { choices: [{ message: chat(walk)[count] }] },
  }));

  it("keeps the last of a series of request bodies", async () => {
    const rows = calls.map(({ messages, response }) => ({ request_body: { messages }, response_body: response }));
    expect(await turnsOf(jsonl(...rows))).toEqual([byRole(walk)]);
  });

  const call = (texts: string[], count: number) => ({
    created_at: 1_700_000_000 + count,
    messages: chat(texts).slice(0, count),
    response: texts[count],
  });

  it("follows the calls of conversations that are mixed, or newest first", async () => {
    const mixed = [call(walk, 1), call(meal, 1), call(walk, 3), call(meal, 3)];
    expect(await turnsOf(jsonl(...mixed))).toEqual([byRole(walk), byRole(meal)]);
    expect(await turnsOf(jsonl(...mixed.toReversed()))).toEqual([byRole(meal), byRole(walk)]);
  });

  it("keeps a later conversation that only starts like another", async () => {
    const again = { ...call(walk, 1), created_at: 1_800_000_000 };
    expect(await turnsOf(jsonl(call(walk, 3), again))).toEqual([byRole(walk), byRole(walk.slice(0, 2))]);
  });

  it("keeps the last snapshot of a session", async () => {
    const steps = [2, 4].map((step) => ({ session_id: "s", step, messages: chat(walk).slice(0, step) }));
    expect(await turnsOf(jsonl(...steps))).toEqual([byRole(walk)]);
  });

  it.each<[string, unknown]>([
    ["a chosen reply", { prompt: chat(walk).slice(0, 3), chosen: chat(walk).slice(3), rejected: chat(meal).slice(3) }],
    ["a chosen transcript", { chosen: byRole(walk).join("\n"), rejected: byRole(meal).join("\n") }],
    [
      "both sides in each item",
      { messages: [0, 2].map((place) => ({ user: walk[place], assistant: walk[place + 1] })) },
    ],
    ["contents", walk.map((text, place) => ({ role: roleAt(place), contents: [{ type: "text", text }] }))],
  ])("reads one conversation from %s", async (_, record) => {
    expect(await turnsOf(jsonl(record))).toEqual([byRole(walk)]);
  });

  it("reads AI Studio's thoughts as reasoning", async () => {
    const chunks = [{ role: "model", text: "Check the map.", isThought: true }];
    expect(await turnsOf(jsonl({ chunkedPrompt: { chunks } }))).toEqual([["model reasoning: Check the map."]]);
  });

  it("takes the reply out of a response in a cell", async () => {
    const rows = calls.map(({ messages, response }) => `${cell(messages)},${cell(response)}\n`);
    expect(await turnsOf(`messages,response\n${rows.join("")}`)).toEqual([byRole(walk)]);
  });

  it("keeps a reply that is itself JSON", async () => {
    const record = { messages: chat(walk).slice(0, 1), response: '{"miles": 2}' };
    expect(await turnsOf(jsonl(record))).toEqual([[`user: ${walk[0]}`, 'assistant: {"miles": 2}']]);
  });

  it("reads Semantic Kernel's history with its tools", async () => {
    const says = (Label: string, item: object) => ({ Role: { Label }, Items: [item] });
    const history = [
      says("user", { $type: "TextContent", Text: "Is it far?" }),
      says("assistant", { $type: "FunctionCallContent", Id: "c", FunctionName: "map", Arguments: { to: "mill" } }),
      says("tool", { $type: "FunctionResultContent", CallId: "c", FunctionName: "map", Result: "2" }),
    ];
    expect(await turnsOf(jsonl(history))).toEqual([
      ["user: Is it far?", 'assistant tool_call: map({"to":"mill"})', "map tool_result: 2"],
    ]);
  });

  it("finds the two sides among a tracker's other events", async () => {
    const events = walk.flatMap((text, place) => [
      { event: "action", name: "listen" },
      { event: "slot", name: "place" },
      { event: place % 2 ? "bot" : "user", text },
    ]);
    expect(await turnsOf(jsonl({ sender_id: "s", events }))).toEqual([byRole(walk)]);
  });
});

describe("what databases and data frames export", () => {
  const table = (key: string) => [walk, meal].flatMap((texts, id) => chat(texts).map((row) => ({ ...row, [key]: id })));

  it("splits a table of messages by conversation, but not by run", async () => {
    expect(await turnsOf(jsonl({ messages: table("conversation_id") }))).toEqual([byRole(walk), byRole(meal)]);
    expect(await turnsOf(jsonl({ messages: table("room") }))).toEqual([byRole(walk), byRole(meal)]);
    expect(await turnsOf(jsonl({ messages: table("run_id") }))).toEqual([byRole([...walk, ...meal])]);
  });

  it.each([
    ["isCreatedByUser", 0],
    ["from_bot", 1],
  ])("takes the side from the flag %s", async (flag, side) => {
    const rows = walk.map((text, place) => ({ [flag]: place % 2 === side, text }));
    expect(await turnsOf(jsonl(...rows))).toEqual([byRole(walk)]);
  });

  it("reads columns as lists or as numbered maps", async () => {
    const speaker = walk.map((_, place) => nameAt(place));
    const lists = jsonl({ id: "d1", turns: { speaker, utterance: walk } });
    expect(await turnsOf(lists)).toEqual([byName(walk)]);
    expect((await read(lists)).conversations[0]?.id).toBe("d1");
    expect(await turnsOf(jsonl({ speaker: { ...speaker }, text: { ...walk } }))).toEqual([byName(walk)]);
  });

  it("keeps the first row of a table with no header", async () => {
    const rows = walk.map((text, place) => `${nameAt(place)},${text}\n`);
    expect(await turnsOf(rows.join(""))).toEqual([byName(walk)]);
  });
});
