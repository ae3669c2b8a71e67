import { describe, expect, test } from "vitest";
import { describeRemark } from "@/cli/files/remarks";
import { AdjustmentTotals } from "@/lib/import/conversations/adjustments";
import { readLogs } from "@/lib/import/conversations/read";
import { Review } from "@/lib/import/conversations/review";
import { messagePerLine } from "@/lib/import/formats/message-per-line";
import type { Remark } from "@/lib/import/remark";
import type { Turn } from "@/lib/transcript/conversation";
import { inChunks, jsonl, read } from "./import-support";

const WORDS = [
  "apples",
  "bricks",
  "candles",
  "drums",
  "eels",
  "figs",
  "gloves",
  "harps",
  "inks",
  "jars",
  "kites",
  "lamps",
];
const line = (place: number) => `${WORDS[place]} are what I would like to order from you.`;
const talk = (speakers: string): Turn[] =>
  speakers.split(" ").map((speaker, place) => ({ speaker, content: line(place) }));
const rowsWith = (turns: Turn[], more: (place: number) => object) =>
  turns.map((turn, place) => ({ ...turn, ...more(place) }));
const asText = (turns: Turn[]) => [
  { transcript: turns.map(({ speaker, content }) => `${speaker}: ${content}`).join("\n") },
];

/** The warnings if `records` were read as these conversations, so that a check is tested even where no format errs. */
function warningsFor(records: unknown[], ...conversations: Turn[][]): Remark[] {
  const review = new Review();
  for (const [place, value] of records.entries()) {
    review.addRecord({ type: "record", value, line: place + 1, position: "", characters: 0 }, messagePerLine);
  }
  for (const turns of conversations) {
    const draft = { metadata: {}, agents: [], turns };
    review.addConversation(
      { id: "c", ...draft },
      { type: "draft", draft, line: 1, position: "1" },
      messagePerLine,
      "f",
    );
  }
  review.endFile("f");
  return review.remarks();
}

const four = talk("a b a b");
const eight = talk("a b a b a b a b");
const glued = (tag: string) =>
  talk("Ann Ann Ann").map((turn) => ({ ...turn, content: `${turn.content}\n${tag} We have none left.` }));
const system: Turn = { speaker: "system", kind: "system", content: "Sell things." };

describe("a wrong reading gives a warning", () => {
  test.each<[string, unknown[], Turn[][], string, string | undefined]>([
    [
      "an answer column",
      rowsWith(four, (n) => ({ back: line(n + 4) })),
      [four],
      'About 49% of the prose is in no turn. It is in "back"',
      "answer",
    ],
    ["a second list", [{ first: four, second: eight.slice(4) }], [four], '"second.content"', "list"],
    [
      "a list in a string",
      [{ first: four, second: JSON.stringify(eight.slice(4)) }],
      [four],
      '"second.content"',
      "list",
    ],
    ["text before the first turn", asText(eight), [eight.slice(6)], "some speakers may have been missed", "speakers"],
    ["one speaker", talk("a a a"), [talk("a a a")], '"a", says all 3 messages', "speaker"],
    ["ids as speakers", four, [talk("m101 m102 m103 m104")], "4 of 4 speakers speak only once", "speaker"],
    ["labels as speakers", asText(four), [talk("a b Room Rate Floor a b")], "3 of 5 speakers", "speakers"],
    ["single turns", four, four.map((turn) => [turn]), "only one message in 4 of 4", "conversation"],
    [
      "a restarting counter",
      rowsWith(eight, (n) => ({ turn: n % 4 })),
      [eight],
      '"turn" starts again 1 time',
      "conversation",
    ],
    ["an unused id", rowsWith(eight, (n) => ({ zz: `K${n >> 2}` })), [eight], '"zz" takes 2 values', "conversation"],
    ["a repeated opening", four, [[...four, ...four]], "opening message comes again", "conversation"],
    [
      "a repeated prompt",
      eight,
      [[system, ...four, system, ...eight.slice(4)]],
      "system prompt comes again",
      "conversation",
    ],
    ["strangers", eight, [talk("a b a b c d c d")], "2 groups of speakers who never meet", "conversation"],
  ])("%s", (_, records, conversations, words, mend) => {
    const warnings = warningsFor(records, ...conversations);
    expect(warnings).toMatchObject([{ level: "warning", path: "f", message: expect.stringContaining(words) }]);
    expect(warnings[0]?.mend?.[0]).toBe(mend);
  });

  test.each(["Bo Li:", "**Bo Li** (turn 2):", "[10:02] Bo Li:", "[Bo Li]", "<Bo Li>", "Bo Li -> Ann:", "## Bo Li\n"])(
    "a swallowed turn that opens with %j",
    (tag) => {
      const turns = [...glued(tag), { speaker: "Ann", content: "Bye." }];
      expect(warningsFor(asText(turns), turns)).toContainEqual(
        expect.objectContaining({ code: "speaker-tags", message: expect.stringContaining('3 lines: "Bo Li"') }),
      );
    },
  );
});

const labelled = four.map((turn) => ({ ...turn, content: `${turn.content}\nOffer: ten coins\nReason: it is fair` }));
const quoting = [...four, { speaker: "a", content: `You said:\nb: ${line(1)}` }];

test.each<[string, unknown[], Turn[][]]>([
  ["a task on every row", rowsWith(four, () => ({ brief: line(9) })), [four]],
  ["private reasoning", rowsWith(four, (n) => ({ reasoning: line(n + 4) })), [four]],
  ["repeated histories", rowsWith(four, (n) => ({ sent: four.slice(0, n) })), [four]],
  ["rounds", rowsWith(eight, (n) => ({ round_id: `r${n >> 2}`, turn: n % 4 })), [eight]],
  ["a panel", talk("Ann Bo Cy Di Ed"), [talk("Ann Bo Cy Di Ed")]],
  ["a stuck agent", four, [[...four.slice(0, 2), ...four.slice(0, 2), ...four]]],
  ["labels in every turn", asText(labelled), [labelled]],
  ["a quoted turn", asText(quoting), [quoting]],
])("a right reading with %s gives none", (_, records, conversations) => {
  expect(warningsFor(records, ...conversations)).toEqual([]);
});

test("a second list beside a chat's messages is told of", async () => {
  const messages = four.map(({ content }, place) => ({ role: place % 2 ? "assistant" : "user", content }));
  const { remarks } = await read(jsonl({ messages, aside: eight.slice(4) }));
  expect(remarks).toMatchObject([{ code: "unread-prose", mend: ["list", "text"] }]);
});

test("the native format is taken at its word", async () => {
  expect((await read(jsonl({ turns: talk("a a a a") }))).remarks).toEqual([]);
});

test("many replacement characters are a warning, and a stray one a note", async () => {
  const remarksOn = async (content: string) => (await read(jsonl({ turns: [{ speaker: "a", content }] }))).remarks;
  expect(await remarksOn("caf\uFFFD")).toMatchObject([{ level: "note" }]);
  expect(await remarksOn("\uFFFD\uFFFD \uFFFD")).toMatchObject([{ level: "warning", mend: ["encoding"] }]);
});

test("a folder gives one warning of a kind, which the command words with its flags", async () => {
  const logs = ["x", "y", "z"].map((name) => ({ name, bytes: () => inChunks(jsonl(...talk("a a a"))) }));
  const printed: string[] = [];
  for await (const event of readLogs(logs)) if (event.type === "remark") printed.push(describeRemark(event));
  expect(printed).toEqual([
    'x: Warning: One speaker, "a", says all 3 messages of a conversation. The same goes for 2 other files. To read it differently, use --speaker-field or --answer-field.',
  ]);
});

test("adjustments are summed into one note of each kind", () => {
  const totals = new AdjustmentTotals();
  totals.add(
    [
      { kind: "branches", turns: 2 },
      { kind: "merged", speaker: "guest", spellings: ["GUEST"] },
    ],
    "x",
  );
  totals.add(
    [
      { kind: "branches", turns: 3 },
      { kind: "reordered", by: "ts" },
    ],
    "y",
  );
  expect(totals.notes().map(({ path, message }) => [path, message])).toEqual([
    [undefined, expect.stringContaining("5 turns on other branches in 2 conversations")],
    ["x", expect.stringContaining('"GUEST" as "guest"')],
    ["y", expect.stringContaining('reordered by "ts"')],
  ]);
});
