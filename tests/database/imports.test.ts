import { expect, test } from "vitest";
import { toRows } from "@/lib/server/conversations/insert";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { createDataset } from "@/lib/server/datasets/create";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { storeBatch } from "@/lib/server/imports/batches";
import { failAbandonedUploads } from "@/lib/server/imports/end";
import { listProblems } from "@/lib/server/imports/problems";
import { importNextFile } from "@/lib/server/imports/process";
import { uploadFile } from "@/lib/server/imports/upload";
import { cleanBooking, many } from "../support/conversations";
import { datasetOf, exported, newOwner, upload, work } from "./workspace";

const PAST = new Date(0);

test("status follows the work: empty, importing, classifying, ready", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  const status = async () => (await getDataset(owner, id)).status;
  expect(await status()).toBe("empty");
  await upload(owner, id, many(3, cleanBooking));
  expect(await status()).toBe("importing");
  await importNextFile();
  expect(await status()).toBe("classifying");
  await work();
  expect(await getDataset(owner, id)).toMatchObject({ status: "ready", conversations: 3, turns: 18 });
  expect(await db().importChunk.count({ where: { import: { datasetId: id } } })).toBeGreaterThan(0);
});

test("every field survives import and export", async () => {
  const owner = await newOwner();
  const turns = [
    { speaker: "a", content: "  spaced 😀\n", to: ["b"], round: 2, labels: ["echoing"], unsure: ["role_flip"] },
    { speaker: "a", content: "{}", kind: "tool_call" },
    { speaker: "b", content: "", kind: "message", to: [] },
  ];
  const agents = [{ name: "a", role: "r", instructions: "i", model: "m" }, { name: "b" }];
  const conversation = { id: "x".repeat(9000), metadata: { nested: [1, null, { b: true }] }, agents, turns };
  const [record] = await exported(owner, await datasetOf(owner, [conversation]));
  const bare = record.turns.map(({ id, scores, flags, unclassified, signals, verdicts, ...turn }) => turn);
  expect({ ...record, turns: bare }).toEqual(conversation);
});

test("a bad line is listed with its number, and the rest imports", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, [cleanBooking("a"), "{not json", cleanBooking("b")]);
  const dataset = await getDataset(owner, id);
  expect(dataset).toMatchObject({ status: "ready", conversations: 2, imports: [{ skipped: 1 }] });
  expect(await listProblems(owner, id, dataset.imports[0].id)).toEqual([
    { line: 2, message: expect.stringMatching(/JSON/) },
  ]);
});

test("a file with no conversation fails, and says what it saw", async () => {
  const owner = await newOwner();
  const dataset = await getDataset(owner, await datasetOf(owner, [{ epoch: 1, accuracy: 0.5 }]));
  expect(dataset.status).toBe("failed");
  expect(dataset.imports[0].error).toContain("accuracy");
});

test("the same file twice adds nothing, but two conversations with one id are both kept", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, [cleanBooking("a")]);
  await upload(owner, id, [cleanBooking("a"), cleanBooking("a", { variant: "other" })]);
  await work();
  expect(await getDataset(owner, id)).toMatchObject({ conversations: 2, imports: [{}, { added: 1, duplicates: 1 }] });
});

test("an import that stops part-way resumes once its lease ends, with nothing lost or doubled", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  const file = await upload(owner, id, ["{bad", ...many(900, cleanBooking)]);
  let batches = 0;
  await importNextFile({
    get aborted() {
      return batches++ > 0;
    },
  });
  const stopped = await db().import.findUniqueOrThrow({ where: { id: file.id } });
  expect(stopped.added).toBeGreaterThan(0);
  expect(stopped.added).toBeLessThan(900);
  expect(await importNextFile()).toBe(false);

  await db().import.update({ where: { id: file.id }, data: { leaseUntil: PAST } });
  await importNextFile();
  const lateWrite = { conversations: [toRows(cleanBooking("late"))], problems: [], formats: [] };
  expect(await storeBatch(stopped, lateWrite, 0)).toBe(false);
  expect((await getDataset(owner, id)).imports).toMatchObject([
    { state: "done", added: 900, duplicates: 0, skipped: 1 },
  ]);
  await cancelWork(owner, id);
});

test("an upload that is cut short, or abandoned, fails and imports nothing", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  async function* bytes() {
    yield Buffer.from("{}\n");
  }
  await expect(uploadFile(owner, id, { filename: "a", bytes: bytes(), expectedBytes: 9 })).rejects.toThrow("3 of 9");
  await db().import.create({ data: { id: `${id}-b`, datasetId: id, filename: "b", leaseUntil: PAST } });
  await failAbandonedUploads();
  expect((await getDataset(owner, id)).imports).toMatchObject([{ state: "failed" }, { state: "failed" }]);
});

test("the queue for small files passes over a larger one that came first", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  await upload(owner, id, many(50, cleanBooking));
  const { bytes } = await upload(owner, id, [cleanBooking("small")]);
  while (await importNextFile(undefined, bytes));
  expect((await getDataset(owner, id)).imports.map(({ state }) => state)).toEqual(["queued", "done"]);
  await cancelWork(owner, id);
});
