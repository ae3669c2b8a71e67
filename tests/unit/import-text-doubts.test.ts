import { expect, test } from "vitest";
import { read, turnsOf } from "./import-support";

const rounds = (write: (round: number) => string) => [1, 2, 3].map(write).join("");

async function reading(file: string) {
  const { conversations, remarks } = await read(file);
  const speakers = new Set(conversations.flatMap(({ turns }) => turns.map(({ speaker }) => speaker)));
  return { speakers: [...speakers], mends: remarks.flatMap(({ code, mend = [] }) => (code === "doubt" ? mend : [])) };
}

test("a label that comes first and is never answered does not outrank a talk", async () => {
  const file = `[Setup] Ready.\n${rounds((n) => `Ana: Is ${n} enough?\n[Meter] Read.\nBo: No, I want ${n + 1}.\n`)}`;
  expect(await reading(file)).toEqual({ speakers: ["Ana", "Bo"], mends: [] });
});

test.each([
  ["Qwen 2.5", "Gemma 3", ""],
  ["Ana", "Bo", "## Debate round 1\n\n"],
])("%s and %s speak under headings, though their replies have headings too", async (one, other, section) => {
  const reply = (name: string) => `### ${name}\n\n# On kettles\n\nCopper lasts.\n\n## In short\n\nBuy it.\n\n`;
  expect((await reading(rounds(() => section + reply(one) + reply(other)))).speakers).toEqual([one, other]);
});

test("a list that a colon announces holds no speaker", async () => {
  const file = "Ana: We sell these:\n\nKettle: boils water fast.\n\nBo: I see.\n\nAna: One?\n\nBo: Yes.";
  expect((await reading(file)).speakers).toEqual(["Ana", "Bo"]);
});

test.each([
  ["a form", rounds((n) => `Move kind: BID\nGoods held: ${n} pears\n\n`)],
  ["a program's log", rounds((n) => `INFO - Entering: node${n}\nINFO - State: {'n': ${n}}\n`)],
  ["two casts", rounds((n) => `## North\nIt is ${n}.\nUser: Why?\n## South\nIt is not.\nAssistant: It rained.\n`)],
])("%s warns, and names the option for speakers", async (_, file) => {
  expect((await reading(file)).mends).toEqual(["speakers"]);
});

test.each([
  rounds((n) => `P1: ${n}\nP2: 7\n`),
  rounds((n) => `Ana: Will you take ${n}?\nBo: no\n`),
  rounds((n) => `Ana: Which of ${n}?\nBo: Either.\n- **Copper**: It lasts.\n- **Steel**: It is cheap.\n`),
])("%j leaves no doubt", async (file) => {
  expect((await reading(file)).mends).toEqual([]);
});

test("banners that count runs start conversations, but not inside a reply", async () => {
  const file = `Starting up\n=== CASE 0 ===\n${rounds((n) => `=== RUN ${n} ===\n  Ana: ${n} coins?\n  Bo: No.\n  Ana: Bye.\n`)}`;
  expect(await turnsOf(file)).toEqual([1, 2, 3].map((n) => [`Ana: ${n} coins?`, "Bo: No.", "Ana: Bye."]));
  expect((await read(file)).problems).toEqual([]);
  const quoting = `Ana: Show me.\nBo: Here.\n${rounds((n) => `=== Run ${n} ===\nAna: Next?\nBo: Soon.\n`)}`;
  expect(await turnsOf(quoting)).toHaveLength(1);
});

test.each([
  ["<v Lee, Ana>Tea &amp; cake?</v>", "<v.loud Bo>Yes,\n<i>please</i>.</v>", "Lee, Ana"],
  ["Ana: Tea &amp; cake?", "Bo: Yes,\nplease.", "Ana"],
])("WebVTT captions such as %s", async (first, second, name) => {
  const file = `WEBVTT\n\n1\n00:01.000 --> 00:02.000\n${first}\n\n2\n00:02.000 --> 00:03.000\n${second}\n`;
  expect(await turnsOf(file)).toEqual([[`${name}: Tea & cake?`, "Bo: Yes,\nplease."]]);
});

test("a list of descriptions is not read as a talk in silence", async () => {
  const parts = [2, 2, 1, 1, 2, 1, 1, 2].map((shelves, place) => ({
    part: `p${place}`,
    what: `Cupboard number ${place} is made of oak, and stands by the door.`,
    size: { shelves },
  }));
  expect((await reading(JSON.stringify(parts))).mends).toEqual(["speaker"]);
});
