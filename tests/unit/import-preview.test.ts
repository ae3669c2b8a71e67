import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { previewLog } from "@/lib/import/conversations/preview";
import { PREVIEW_BYTES } from "@/lib/import/limits";
import type { Mapping } from "@/lib/import/mapping";
import { inChunks, jsonl } from "./import-support";

const preview = (file: string | Uint8Array, mapping?: Mapping) => previewLog(inChunks(file, 65_536), "log", mapping);

const messages = Array.from({ length: 1200 }, (_, place) => ({
  role: place % 2 ? "assistant" : "user",
  content: `Message ${place} has a "quote", a } and\na second line. ${"More words. ".repeat(160)}`,
}));
const chats = Array.from({ length: 600 }, (_, id) => ({ id, messages: messages.slice(2 * id, 2 * id + 2) }));
const table = messages.map(({ role, content }) => `${role},"${content.replaceAll('"', '""')}"\n`).join("");

test.each<[string, () => string | Uint8Array]>([
  ["JSONL", () => jsonl(...chats)],
  ["UTF-16", () => Buffer.from(`\uFEFF${jsonl(...chats)}`, "utf16le")],
  ["a JSON array", () => JSON.stringify(chats, null, 2)],
  ["one JSON object", () => JSON.stringify({ tags: [{ a: 1 }], messages })],
  ["a table", () => `speaker,text\n${table}`],
  ["gzip", () => gzipSync(jsonl(...chats))],
  ["a zip", () => zipSync({ "a.jsonl": Buffer.from(jsonl(...chats)), "b.jsonl": Buffer.from("{broken") })],
  [
    "a zip without its end",
    () => zipSync({ "a.jsonl": Buffer.from(jsonl(...chats)) }, { level: 0 }).subarray(0, PREVIEW_BYTES + 999),
  ],
  [
    "a zip cut at the limit",
    () => zipSync({ "a.jsonl": Buffer.from(jsonl(...chats)) }, { level: 0 }).subarray(0, PREVIEW_BYTES),
  ],
])("the start of %s is previewed, and the cut is no fault", async (_, file) => {
  const found = await preview(file());
  expect(found).toMatchObject({ partial: true, error: "", skipped: 0, remarks: [], speakers: ["user", "assistant"] });
  expect(found.turns).toBeGreaterThan(400);
  expect(found.turns).toBeLessThan(messages.length);
});

test("a small file that is cut off says so", async () => {
  expect(await preview(jsonl(...chats.slice(0, 2)).slice(0, -9))).toMatchObject({ partial: false, skipped: 1 });
});

test("lists and fields are offered at any depth, also inside strings of JSON", async () => {
  const record = { k: 1, run: { log: JSON.stringify({ steps: [{ who: { n: "a" }, said: "Hi" }] }) } };
  expect(await preview(jsonl(record))).toMatchObject({ lists: ["run.log.steps"], fields: ["k", "who.n", "said"] });
});

test("a text offers the names that open its lines, even if it cannot be read", async () => {
  expect((await preview("Ann: Hi\nBo: Hello\nRate: 5\nBo: Well?\nAnn: Yes\nBo: Good")).textSpeakers).toEqual([
    "Bo",
    "Ann",
    "Rate",
  ]);
  expect((await preview("Ann: Hi\nAnn: Hello")).textSpeakers).toEqual(["Ann"]);
});

test("files with the same fields have one shape", async () => {
  const shapeOf = async (file: string) => (await preview(file)).shape;
  const shape = await shapeOf(jsonl({ who: "a", said: "Hi" }));
  expect(await shapeOf(jsonl({ said: "Bye", who: "b" }))).toBe(shape);
  expect(await shapeOf(jsonl({ who: "a", text: "Hi" }))).not.toBe(shape);
});

test("a warning makes a preview doubtful", async () => {
  expect(await preview("speaker,text\na,Hi\na,Hello\na,Bye\n")).toMatchObject({
    doubtful: true,
    remarks: [{ code: "one-speaker" }],
  });
});

test("logs that are alike only outside their lists have different shapes", async () => {
  const shapeOf = async (record: unknown) => (await preview(JSON.stringify([record]))).shape;
  const chat = [{ role: "user", content: "Is the kettle mended?" }];
  const homeMade = [{ who: "Al", said: "Is the kettle mended?" }];
  expect(await shapeOf({ id: 1, messages: chat })).toBe(await shapeOf({ id: 2, messages: [...chat, ...chat] }));
  expect(await shapeOf({ id: 1, messages: chat })).not.toBe(await shapeOf({ id: 1, messages: homeMade }));
  expect(await shapeOf(chat)).not.toBe(await shapeOf(homeMade));
});
