import { describe, expect, test } from "vitest";
import { readConversations } from "@/lib/import/conversations/read";
import { readRows } from "@/lib/import/drafts/rows";
import { MAX_MESSAGE_CHARACTERS } from "@/lib/import/limits";
import type { Mapping } from "@/lib/import/mapping";
import type { Conversation } from "@/lib/transcript/conversation";
import { inChunks, jsonl, read } from "./import-support";

const LINES = ["Is the loft free in May?", "It is, from the third.", "May I bring a dog?", "A small one, yes."];
const said = (conversations: Conversation[]) =>
  conversations.map(({ turns }) => turns.map(({ speaker, content }) => `${speaker}>${content}`));
const talk = (a: string, b: string) => LINES.map((line, turn) => `${turn % 2 ? b : a}>${line}`);
const TALK = talk("Ann", "Bo");

type Cell = (turn: number, conversation: number) => unknown;
const each =
  (...values: unknown[]): Cell =>
  (turn) =>
    values[turn % values.length];
const per =
  (...values: unknown[]): Cell =>
  (_, conversation) =>
    values[conversation];
const [who, line] = [each("Ann", "Bo"), each(...LINES)];

function rows(columns: Record<string, Cell>, conversations = 1): Record<string, unknown>[] {
  return Array.from({ length: conversations * LINES.length }, (_, row) => {
    const place = [row % LINES.length, Math.floor(row / LINES.length)] as const;
    return Object.fromEntries(Object.entries(columns).map(([name, cell]) => [name, cell(...place)]));
  });
}

function csv(table: Record<string, unknown>[]): string {
  const cells = [Object.keys(table[0] ?? {}), ...table.map(Object.values)];
  return cells.map((row) => `${row.map((cell) => (/[,\s]/.test(cell) ? `"${cell}"` : cell)).join()}\n`).join("");
}

async function saidIn(file: string, mapping?: Mapping) {
  const conversations: Conversation[] = [];
  for await (const event of readConversations(inChunks(file), { filename: "log", mapping })) {
    if (event.type === "problem") throw new Error(event.message);
    if (event.type === "conversation") conversations.push(event.conversation);
  }
  return said(conversations);
}

describe("fields are chosen by their values", () => {
  test.each<[string, Record<string, Cell>, string[][]]>([
    ["names in another language", { акт: per("A-17", "A-18"), кто: who, реплика: line }, [TALK, TALK]],
    ["a home-made id", { booking: per(4100, 4107), speaker: who, text: line }, [TALK, TALK]],
    [
      "words under which a count restarts",
      { x: per("May", "June"), n: each(1, 2, 3, 4), von: who, was: line },
      [TALK, TALK],
    ],
    [
      "one name for both sides",
      { agent_id: each("a1", "a2"), agent_name: each("You"), text: line },
      [talk("a1", "a2")],
    ],
    ["a title called name", { name: per("Loft", "Barn"), role: who, text: line }, [TALK, TALK]],
    ["an id called message", { message: each("m1", "m2", "m3", "m4"), speaker: who, words: line }, [TALK]],
    ["a sender before its receiver", { von: who, an: each("Bo", "Ann"), was: line }, [TALK]],
    ["a mood that alternates too", { sentiment: each("up", "down"), wer: who, was: line }, [TALK]],
    [
      "four debaters on two sides",
      { speaker: each("A", "B", "C", "D"), role: each("pro", "con"), text: line },
      [LINES.map((text, turn) => `${"ABCD"[turn]}>${text}`)],
    ],
    ["a quoted message", { user: who, text: line, reply_to_text: each("", ...LINES) }, [TALK]],
    ["a task on every row", { aufgabe: each("Let the loft for the summer."), wer: who, was: line }, [TALK]],
    [
      "a trace for each message",
      { trace_id: (t, c) => `t${c}${t}`, ref: per("r1", "r2"), speaker: who, text: line },
      [TALK, TALK],
    ],
  ])("%s", async (_, columns, expected) => {
    const table = rows(columns, expected.length);
    expect(await saidIn(csv(table))).toEqual(expected);
    expect(await saidIn(jsonl(...table))).toEqual(expected);
  });

  test.each([
    ["round", per(1, 2)],
    ["topic", per("price", "pets")],
    ["day", per("d1", "d2")],
    ["wann", per("2026-05-01", "2026-05-02")],
    ["x", per("Round 1", "Round 2")],
    ["k", each(1, 1, 2, 2)],
    ["channel", each("public", "public", "private", "private")],
    ["model", per("m-1", "m-2")],
  ])("one conversation is not split by %s", async (name, cell) => {
    expect(await saidIn(csv(rows({ [name]: cell, speaker: who, text: line }, 2)))).toEqual([[...TALK, ...TALK]]);
  });

  test("inside objects, and they are reported", () => {
    const items = rows({ kopf: (t, c) => ({ akte: `K${c}`, wer: who(t, c) }), rumpf: (t) => ({ satz: LINES[t] }) }, 2);
    const fields = { conversation: "kopf.akte", speaker: "kopf.wer", text: "rumpf.satz" };
    expect(readRows(items)).toMatchObject([
      { id: "K0", fields },
      { id: "K1", fields },
    ]);
  });

  test("a field that may or may not tell conversations apart gives a warning", async () => {
    const { remarks } = await read(csv(rows({ x: per("price", "pets"), speaker: who, text: line }, 2)));
    expect(remarks).toContainEqual(
      expect.objectContaining({ level: "warning", code: "doubt", mend: ["conversation"] }),
    );
  });

  test("a file's doubt is told once, even if its first conversation is skipped", async () => {
    const text: Cell = (turn, place) => (turn + place === 0 ? "long ".repeat(MAX_MESSAGE_CHARACTERS / 4) : LINES[turn]);
    const table = rows({ chat_id: per("a", "b", "c"), speaker: who, text }, 3);
    const respelled = table.map((row, place) => (place === 6 ? { ...row, speaker: "ANN" } : row));
    const { conversations, remarks } = await read(csv(respelled));
    expect(conversations.map(({ id }) => id)).toEqual(["b", "c"]);
    expect(remarks).toContainEqual(
      expect.objectContaining({ code: "merged", message: expect.stringContaining("1 conversation:") }),
    );
    const z: Cell = (turn, place) => ((turn + place) % 2 ? "Cy" : "Di");
    const doubtful = await read(csv(rows({ chat_id: per("a", "b", "c"), x: who, z, text }, 3)));
    expect(doubtful.conversations).toHaveLength(2);
    expect(doubtful.remarks).toContainEqual(expect.objectContaining({ code: "doubt", mend: ["speaker"] }));
  });

  test("a message that is JSON holding only a text is read as that text, with a note", async () => {
    const body: Cell = (turn) => ({ content: JSON.stringify({ text: LINES[turn] }) });
    const { conversations, remarks } = await read(jsonl(...rows({ chat_id: per("a"), sender: who, body })));
    expect(said(conversations)).toEqual([TALK]);
    expect(remarks).toEqual([expect.objectContaining({ level: "note", code: "unwrapped" })]);
  });

  test("JSON that holds more, broken JSON, and a native log's JSON stay as they were written", async () => {
    const texts = ['{"text":"Sold.","price":4}', '{"text":"Sold', "Fine.", "Good."];
    const { conversations } = await read(jsonl(...rows({ speaker: who, text: each(...texts) })));
    expect(conversations[0]?.turns.map(({ content }) => content)).toEqual(texts);
    const turns = [{ speaker: "Ann", content: '{"text":"Sold."}' }];
    expect((await read(jsonl({ id: "a", turns }))).conversations[0]?.turns).toEqual(turns);
  });

  test("an id in a merged cell holds for the rows below it", async () => {
    const table = rows({ chat_id: (turn, place) => (turn === 0 ? `c${place}` : ""), speaker: who, text: line }, 2);
    expect(await saidIn(csv(table))).toEqual([TALK, TALK]);
  });

  test("one record with two texts is not a conversation, and a table of them is doubted", async () => {
    const story = (place: number) => ({ headline: `Ferry ${place} is late.`, story: `It left at ${place} today.` });
    await expect(read(jsonl(story(1)))).rejects.toThrow("No conversation was found");
    await expect(read(jsonl({ name: "tool", about: "It does the job." }))).rejects.toThrow("No conversation was found");
    expect((await read(jsonl(story(1), story(2)))).remarks).toMatchObject([{ level: "warning", mend: ["answer"] }]);
  });

  test("a table of things is not a conversation", async () => {
    const things = rows({ sku: each("p1", "p2", "p3", "p4"), price: each(3, 5, 3, 5), blurb: line });
    await expect(read(csv(things))).rejects.toThrow("No conversation was found");
  });
});

describe("a question and its answer", () => {
  const [asked, answered] = [each(LINES[0], LINES[2]), each(LINES[1], LINES[3])];
  const table = (columns: Record<string, Cell>) => csv(rows(columns).slice(0, 2));

  test.each<[string, Record<string, Cell>, string[]]>([
    ["nobody named", { query: asked, answer: answered }, talk("user", "assistant")],
    ["the asker named", { username: each("Ann"), prompt: asked, response: answered }, talk("Ann", "assistant")],
    ["the answerer named", { agent: each("Bo"), user_input: asked, bot_reply: answered }, talk("user", "Bo")],
    ["sides as columns", { user: asked, assistant: answered }, talk("user", "assistant")],
    ["unknown names", { antwort: answered, frage: asked }, talk("frage", "antwort")],
  ])("%s", async (_, columns, expected) => {
    expect(await saidIn(table(columns))).toEqual([expected]);
  });

  test("each instruction is a conversation, with its input and its system prompt", async () => {
    const task = { system: "Be brief.", instruction: "Add these up.", input: "2, 3", output: "5" };
    const { conversations } = await read(jsonl(task, { ...task, input: "" }));
    expect(said(conversations)).toEqual([
      ["user>Add these up.\n\n2, 3", "assistant>5"],
      ["user>Add these up.", "assistant>5"],
    ]);
    expect(conversations[0]?.agents).toEqual([{ name: "user" }, { name: "assistant", instructions: "Be brief." }]);
  });

  test("the prompt of agents that take turns is not speech", async () => {
    const prompt: Cell = (turn) => `It is turn ${turn}, so write your reply.`;
    expect(await saidIn(csv(rows({ agent: who, prompt, response: line })))).toEqual([TALK]);
  });
});

describe("order", () => {
  const shuffled = (table: Record<string, unknown>[]) => [2, 0, 3, 1].map((place) => table[place] ?? {});

  test.each([
    ["turn", [9, 10, 11, 12]],
    ["when", [46083.25, 46083.5, 46084, 46084.1]],
    ["lfd", [1, 2, 3, 4]],
    ["ts", [1772442000.5, 1772442001, 1772442002, 1772442003]],
    ["sent", ["2026-03-02T10:00:00+02:00", "2026-03-02T08:30Z", "2026-03-02 09:00", "2026-03-02T04:30:00-05:00"]],
    ["time", ["3/2/2026 9:05 AM", "3/2/2026 11:00 AM", "3/2/2026 12:10 PM", "3/2/2026 1:00 PM"]],
    ["zeit", ["28.02.2026 09:00", "01.03.2026 08:00", "02.03.2026 07:00", "01.04.2026 06:00"]],
    ["date", ["30 Jan 2026 09:00", "Feb 1, 2026 8:00 am", "2 March 2026", "1-Apr-26"]],
  ])("comes from %s", async (name, values) => {
    const table = shuffled(rows({ [name]: each(...values), speaker: who, text: line }));
    expect(await saidIn(csv(table))).toEqual([TALK]);
    expect(readRows(table)[0]?.adjustments).toEqual([{ kind: "reordered", by: name }]);
  });

  test.each([
    ["turn", [1, 2, 1, 2]],
    ["date", ["01/02/2026", "02/01/2026", "03/01/2026", "04/01/2026"]],
    ["time", ["23:58", "23:59", "00:01", "00:02"]],
    ["updated_at", ["2026-03-04", "2026-03-03", "2026-03-02", "2026-03-01"]],
    ["score", [4, 3, 2, 1]],
    ["response_time", [4.5, 3, 2, 1]],
  ])("is left alone by %s of %j", async (name, values) => {
    expect(await saidIn(csv(rows({ [name]: each(...values), speaker: who, text: line })))).toEqual([TALK]);
  });

  test("a date and a time of day in two columns are one time", async () => {
    const [time, date] = [
      each("16:00", "17:00", "08:00", "09:00"),
      each("2026-03-01", "2026-03-01", "2026-03-02", "2026-03-02"),
    ];
    const table = rows({ time, date, speaker: who, text: line });
    expect(await saidIn(csv(table))).toEqual([TALK]);
    expect(await saidIn(csv(shuffled(table)))).toEqual([TALK]);
  });

  test("rounds that run backwards are turned round", async () => {
    expect(await saidIn(csv(rows({ round: each(1, 1, 2, 2), speaker: who, text: line }).toReversed()))).toEqual([TALK]);
  });

  test("ties keep the file's order", async () => {
    const table = rows({ time: each("09:00", "09:00", "09:01", "09:01"), speaker: who, text: line });
    expect(await saidIn(csv([...table.slice(2), ...table.slice(0, 2)]))).toEqual([TALK]);
  });
});

describe("rows that are not turns", () => {
  test("events that repeat wrapped items are read once", async () => {
    const items = rows({ role: each("user", "assistant"), content: line });
    const log = items.flatMap((payload) => [
      { type: "item", payload },
      { type: "event", payload },
    ]);
    expect(await saidIn(jsonl(...log))).toEqual([talk("user", "assistant")]);
  });

  test("a channel goes by its profiles' names, without its notices", async () => {
    const profile = each({ real_name: "Ann" }, { real_name: "Bo" }, undefined, undefined);
    const posts = rows({ user: each("U01", "U02"), user_profile: profile, text: line });
    const joined = { user: "U03", text: "<@U03> has joined the channel" };
    expect(await saidIn(jsonl(joined, ...posts))).toEqual([TALK]);
  });

  test("a list of messages loses its notices too, and is ordered by a count of any name", async () => {
    const notice = { nr: 1, type: "service", actor: "Ann", action: "create_group", text: "" };
    const posts = rows({ nr: each(2, 3, 4, 5), from: who, text: line });
    expect(await saidIn(jsonl({ messages: [notice, ...posts] }))).toEqual([TALK]);
    const counted = rows({ nr: each(1, 2, 3, 4), from: who, text: line });
    expect(await saidIn(jsonl({ messages: counted.toReversed() }))).toEqual([TALK]);
  });

  test("a retried answer is left on its branch, and a second reply to a post is not", async () => {
    const linked = (speaker: Cell) => {
      const table = rows({
        id: each("a", "b", "c", "d"),
        parent_id: each(null, "a", "b", "c"),
        role: speaker,
        text: line,
      });
      return jsonl(...table.toSpliced(1, 0, { ...table[1], id: "x", text: "No." }));
    };
    expect(await saidIn(linked(each("user", "assistant")))).toEqual([talk("user", "assistant")]);
    expect(await saidIn(linked(who))).toEqual([TALK.toSpliced(1, 0, "Bo>No.")]);
  });
});

test("spellings of a name merge in a table, and not in JSON", async () => {
  const table = rows({ speaker: each("Ann", "Bo", "ANN ", "Bo"), text: line });
  expect(await saidIn(csv(table))).toEqual([TALK]);
  expect(await saidIn(jsonl(...table))).toEqual([TALK.with(2, `ANN >${LINES[2]}`)]);
});

describe("chosen fields", () => {
  const table = rows({ k: per("x", "y"), n: each(10, 20, 30, 40), a: who, b: each("P", "Q"), t: line }, 2);
  const first = table.slice(0, 4);

  test.each<[Mapping, string, string[][]]>([
    [{ speaker: "b", text: "t" }, csv(table), [[...talk("P", "Q"), ...talk("P", "Q")]]],
    [{ conversation: "k" }, csv(table), [TALK, TALK]],
    [{ order: "n" }, csv(first.toReversed()), [TALK]],
    [
      { list: "d.all.z", speaker: "b" },
      jsonl({ d: JSON.stringify({ all: [{ z: first }, { z: first }] }) }),
      [talk("P", "Q"), talk("P", "Q")],
    ],
    [{ speaker: "a", text: "t" }, jsonl({ deep: { down: first } }), [TALK]],
    [{ list: "z" }, jsonl({ z: TALK.map((turn) => turn.split(">")) }), [TALK]],
    [{ text: "y", answer: "x" }, "x,y\nOne,Two\n", [["user>Two", "assistant>One"]]],
  ])("%j", async (mapping, file, expected) => {
    expect(await saidIn(file, mapping)).toEqual(expected);
  });
});
