import { expect, test } from "vitest";
import { readConversations } from "@/lib/import/conversations/read";
import { MAX_RECORD_CHARACTERS } from "@/lib/import/limits";
import { readRecords } from "@/lib/import/records/records";
import { inChunks, jsonl, read } from "./import-support";

const sample = (id: number, more = {}) => ({
  id,
  epoch: 1,
  target: "",
  messages: [{ role: "user", content: `Café ${id}: "samples": [}]` }],
  events: [],
  ...more,
});
const samples = [1, 2, 3].map((id) => sample(id));
const run = { task: "picnic", model: "m", dataset: { samples: [{ id: 9 }] } };
const reductions = [{ samples: [{ sample_id: 1 }] }];
const expected = samples.map(({ id, messages }) => ({
  id: `${id}_epoch_1`,
  metadata: { eval: "picnic", model: "m" },
  turns: [{ content: messages[0]?.content }],
}));
const LAYOUTS = [0, 2].flatMap((indent) => [
  [`eval first, indent ${indent}`, JSON.stringify({ version: 2, eval: run, samples, reductions }, null, indent)],
  [`eval last, indent ${indent}`, JSON.stringify({ reductions, samples, eval: run, version: 2 }, null, indent)],
]) as [string, string][];

test.each(LAYOUTS)("a log gives the same samples however it is chunked: %s", async (_, log) => {
  for (const size of [1, 7, undefined]) {
    expect(await read(`${log}\n${log}`, size)).toMatchObject({
      conversations: [...expected, ...expected],
      problems: [],
    });
  }
});

test.each(LAYOUTS)("a log that is cut off keeps its whole samples, and says so once: %s", async (_, log) => {
  const third = log.search(/"id": ?3/);
  for (let end = log.lastIndexOf("}", third) + 1; end < log.indexOf("events", third); end++) {
    const { conversations, problems } = await read(log.slice(0, end));
    expect(conversations.map(({ id }) => id)).toEqual(["1_epoch_1", "2_epoch_1"]);
    expect(problems).toMatchObject([{ message: expect.stringMatching(/cut off.* first 2 of its samples were read/) }]);
  }
});

test("a broken sample is named by its own line, and the others are read", async () => {
  const log = JSON.stringify({ eval: run, samples }, null, 1).replace('"id": 2,', '"id": 2,,');
  const { conversations, problems } = await read(log);
  expect(conversations.map(({ id }) => id)).toEqual(["1_epoch_1", "3_epoch_1"]);
  expect(problems).toMatchObject([{ line: log.split("\n").findIndex((line) => line.endsWith(",,")) }]);
});

test("another format's list of samples stays in its record", async () => {
  const value = { samples: [{ text: "a" }, { text: "b" }], eval: "later", messages: [] };
  const records = [];
  for await (const record of readRecords(inChunks(jsonl(value, value), 5))) records.push(record);
  expect(records).toMatchObject([1, 2].map((line) => ({ value, line })));
});

test("a log over the limit on a record is read as it arrives", async () => {
  const store = "x".repeat(MAX_RECORD_CHARACTERS / 100);
  let written = 0;
  async function* log() {
    yield Buffer.from(`{"eval":{},"samples":[${JSON.stringify(sample(0))}`);
    while (written < 105) yield Buffer.from(`,${JSON.stringify(sample(++written, { store }))}`);
    yield Buffer.from("]}");
  }
  let conversations = 0;
  for await (const { type } of readConversations(log(), { filename: "log.json" })) {
    if (type === "conversation") conversations++;
    expect(written - conversations).toBeLessThan(3);
  }
  expect(conversations).toBe(106);
}, 60_000);
