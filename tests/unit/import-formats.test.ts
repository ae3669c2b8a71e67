import { describe, expect, test } from "vitest";
import { jsonl, read } from "./import-support";

const turns = [
  { speaker: "buyer", content: " Is the bike still for sale?\n" },
  { speaker: "seller", content: "It is." },
];

describe("native", () => {
  test("needs only speakers and content, and derives the rest", async () => {
    const { conversations, formats } = await read(`\n${jsonl({ turns })}`);
    expect(conversations).toStrictEqual([
      { id: "log.jsonl:2", metadata: {}, agents: [{ name: "buyer" }, { name: "seller" }], turns },
    ]);
    expect(formats).toEqual(["Turnwise JSONL"]);
  });

  test("keeps silent agents, and does not list tools", async () => {
    const tool = { speaker: "search", content: "[]", kind: "tool_result" };
    const { conversations } = await read(jsonl({ agents: ["router"], turns: [...turns, tool] }));
    expect(conversations[0]?.agents.map(({ name }) => name)).toEqual(["router", "buyer", "seller"]);
  });

  test("accepts nulls, numbers and a single addressee", async () => {
    const turn = { speaker: 1, content: null, to: 2, round: "3", kind: null };
    const { conversations } = await read(jsonl({ id: 7, variant: "a", metadata: null, turns: [turn] }));
    expect(conversations).toStrictEqual([
      {
        id: "7",
        metadata: { variant: "a" },
        agents: [{ name: "1" }],
        turns: [{ speaker: "1", content: "", to: ["2"], round: 3 }],
      },
    ]);
  });

  test("reads an export, and drops what a run added", async () => {
    const exported = turns.map((turn) => ({ ...turn, id: "t", scores: { echoing: 1 }, flags: [], verdicts: [] }));
    const [conversation] = (await read(jsonl({ error: "timed out", turns: exported }))).conversations;
    expect(conversation?.turns).toStrictEqual(turns);
    expect(conversation?.metadata).toEqual({});
  });

  test.each([
    [{ turns: [] }, "no turns"],
    [{ turns: [turns[0], { content: "Hi" }] }, 'Turn 2 has no "speaker"'],
    [{ turns: [turns[0], { speaker: "a", text: "Hi" }] }, 'Turn 2 has no "content"'],
    [{ turns: [{ ...turns[0], kind: "speech" }] }, '"kind" must be one of message'],
    [{ turns: [{ ...turns[0], round: 2 ** 40 }] }, '"round" must be a whole number'],
    [{ turns: ["Hi"] }, "Turn 1 is not an object"],
    [{ turns, agents: 3 }, '"agents" must be a list'],
    [{ turns: "none" }, "no known format"],
    [{ type: "header" }, "no conversation"],
  ])("skips %j and says why", async (record, cause) => {
    const { conversations, problems } = await read(jsonl({ turns }, record, { turns }));
    expect(conversations).toHaveLength(2);
    expect(problems).toEqual([{ line: 2, message: expect.stringContaining(cause) }]);
  });
});

describe("OpenAI chat", () => {
  const chat = async (...messages: object[]) => (await read(jsonl({ messages }))).conversations[0];

  test("a name beats a role, and prompts go to their agents", async () => {
    const conversation = await chat(
      { role: "system", content: "Sell the bike." },
      { role: "system", name: "Ada", content: "Pay little." },
      { role: "user", name: "Ada", content: "Fifty?" },
      { role: "assistant", name: "Bo", content: "Sixty." },
      { role: "system", content: "One minute is left." },
    );
    expect(conversation?.agents).toEqual([
      { name: "Ada", instructions: "Pay little." },
      { name: "Bo", instructions: "Sell the bike." },
    ]);
    expect(conversation?.turns).toStrictEqual([
      { speaker: "Ada", content: "Fifty?" },
      { speaker: "Bo", content: "Sixty." },
      { speaker: "system", content: "One minute is left.", kind: "system" },
    ]);
  });

  test("a prompt that could be anyone's stays a turn", async () => {
    const conversation = await chat(
      { role: "system", content: "Debate." },
      { role: "assistant", name: "Ada", content: "Yes." },
      { role: "assistant", name: "Bo", content: "No." },
    );
    expect(conversation?.agents).toEqual([{ name: "Ada" }, { name: "Bo" }]);
    expect(conversation?.turns[0]?.kind).toBe("system");
  });

  test("tool traffic, reasoning and parts get their kinds", async () => {
    const image = { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } };
    const conversation = await chat(
      { role: "user", content: [{ type: "text", text: "Price this." }, image] },
      { role: "assistant", tool_calls: [{ id: "c1", function: { name: "price", arguments: '{"item":1}' } }] },
      { role: "tool", tool_call_id: "c1", content: [{ price: 60 }] },
      { role: "assistant", reasoning_content: "Round it.", content: "Sixty." },
      { role: "user", content: null },
    );
    expect(conversation?.turns).toStrictEqual([
      { speaker: "user", content: "Price this.\n[image]" },
      { speaker: "assistant", content: 'price({"item":1})', kind: "tool_call" },
      { speaker: "price", content: '[{"price":60}]', kind: "tool_result" },
      { speaker: "assistant", content: "Round it.", kind: "reasoning" },
      { speaker: "assistant", content: "Sixty." },
      { speaker: "user", content: "" },
    ]);
  });

  test("other fields become metadata", async () => {
    const messages = [{ role: "assistant", content: "Hi" }];
    const { conversations } = await read(jsonl({ id: "c", model: "m1", reward: 1, tools: [], messages }));
    expect(conversations[0]).toMatchObject({ id: "c", agents: [{ name: "assistant", model: "m1" }] });
    expect(conversations[0]?.metadata).toEqual({ model: "m1", reward: 1 });
  });
});

describe("one message a line", () => {
  test("groups interleaved ids, passes over events, and follows changing field names", async () => {
    const { conversations, problems } = await read(
      jsonl(
        { game_id: 1, type: "init", agents: { ada: { role: "buyer" } } },
        { game_id: 1, variant: "x", player_id: "ada", message: "Fifty?", round: 1, model_name: "m1" },
        { gameId: 2, Speaker: "cy", text: "Hello" },
        { game_id: 1, type: "bid", player_id: "ada", price: 50 },
        { game_id: 1, variant: "x", speaker_id: "bo", target_id: "ada", message: "Sixty." },
        { game_id: 1, message: "Who said this?" },
        { speaker: "bo", text: "And where?" },
      ),
    );
    expect(conversations.map(({ id }) => id)).toEqual(["1", "2"]);
    expect(conversations[0]).toStrictEqual({
      id: "1",
      metadata: { variant: "x" },
      agents: [{ name: "ada", role: "buyer", model: "m1" }, { name: "bo" }],
      turns: [
        { speaker: "ada", content: "Fifty?", round: 1 },
        { speaker: "bo", content: "Sixty.", to: ["ada"] },
      ],
    });
    expect(problems.map(({ line }) => line)).toEqual([6, 7]);
  });

  test("ids that are equal as doubles stay apart", async () => {
    const ids = ["900719925474099311", "900719925474099312"];
    const { conversations } = await read(ids.map((id) => `{"chat_id":${id},"from":"a","text":"${id}"}`).join("\n"));
    expect(conversations.map(({ id }) => id)).toEqual(ids);
  });

  test.each([
    ["the file, with no id", jsonl(...turns), [2]],
    ["the file, where ids are the messages' own", jsonl(...turns.map((turn, id) => ({ id, ...turn }))), [2]],
    ["a repeated id", jsonl(...["a", "b"].flatMap((id) => turns.map((turn) => ({ id, ...turn })))), [2, 2]],
    ["each array", jsonl(turns, turns), [2, 2]],
  ])("a conversation is %s", async (_, text, lengths) => {
    expect((await read(text)).conversations.map(({ turns }) => turns.length)).toEqual(lengths);
  });
});
