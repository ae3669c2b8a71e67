import { expect, it } from "vitest";
import { jsonl, read, turnsOf } from "./import-support";

const native = (speaker: string, content: string, more = {}) => jsonl({ turns: [{ speaker, content, ...more }] });

it.each([
  ["<think>Hm</think>\n\nYes", ["Bo reasoning: Hm", "Bo: Yes"]],
  ["<thinking>Hm</thinking>", ["Bo reasoning: Hm"]],
  ["<think>Hm, cut off", ["Bo reasoning: Hm, cut off"]],
  ["Hm.\n</think>\nYes", ["Bo reasoning: Hm.", "Bo: Yes"]],
  ["<think>\n\n</think>\n\nYes", ["Bo: Yes"]],
  ["Wait.\n<think>Hm</think>\nYes", ["Bo reasoning: Hm", "Bo: Wait.\n\nYes"]],
])("separates the reasoning in %j, and reads its own output back the same", async (content, turns) => {
  expect(await turnsOf(native("Bo", content))).toEqual([turns]);
  const { conversations } = await read(native("Bo", content));
  expect((await read(jsonl(...conversations))).conversations).toEqual(conversations);
});

it.each([
  ["Bo", "Put it between <think> and </think>."],
  ["Bo", "It ends with </think>"],
  ["Bo", "Write `<think>x</think>` first."],
  ["Bo", "Like so:\n```\n<think>x</think>\n```"],
  ["Bo", "<think> tags hold reasoning."],
  ["user", "Answer so:\n<think>why</think>\nwhat"],
  ["user", "<think>?"],
])("leaves a tag that %s only mentions: %j", async (speaker, content) => {
  expect(await turnsOf(native(speaker, content))).toEqual([[`${speaker}: ${content}`]]);
});

it("does so in a table and a text", async () => {
  const turns = [["Ada: Far?", "Bo reasoning: Hm", "Bo: Yes", "Ada: Oh"]];
  expect(await turnsOf("speaker,text\nAda,Far?\nBo,<think>Hm</think>Yes\nAda,Oh\n")).toEqual(turns);
  expect(await turnsOf("Ada: Far?\nBo: <think>Hm</think>Yes\nAda: Oh\n")).toEqual(turns);
});

it("keeps reference labels on the spoken turn", async () => {
  const { conversations } = await read(native("Bo", "<think>Hm</think>Yes", { labels: ["echoing"] }));
  expect(conversations[0]?.turns.map(({ labels }) => labels)).toEqual([undefined, ["echoing"]]);
});

it("leaves the turns of an export, at which its flags point", async () => {
  expect(await turnsOf(native("Bo", "<think>Hm</think>Yes", { flags: [] }))).toEqual([["Bo: <think>Hm</think>Yes"]]);
});
