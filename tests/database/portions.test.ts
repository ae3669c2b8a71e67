import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeBackup } from "@/lib/server/backups/write";
import { PORTION_BYTES } from "@/lib/server/conversations/portions";
import { createDataset } from "@/lib/server/datasets/create";
import { db } from "@/lib/server/db/client";
import { inBatches } from "@/lib/server/imports/batches";
import { importNextFile } from "@/lib/server/imports/process";
import { batchOf } from "@/lib/server/runs/batches";
import { newOwner, upload } from "./workspace";

const talk = (id, content = "Is a room free?") => ({
  id,
  metadata: {},
  agents: [{ name: "a" }],
  turns: [{ speaker: "a", content }],
});
// It has only half as many characters as a portion has bytes.
const conversations = [talk("a"), talk("b"), talk("large", "é".repeat(PORTION_BYTES / 2)), talk("c")];

test("an import stores its batch once the text fills a portion, however few the turns", async () => {
  async function* events() {
    for (const conversation of conversations) yield { type: "conversation", conversation, format: "native" };
  }
  const sizes = [];
  for await (const batch of inBatches(events(), 0)) sizes.push(batch.conversations.length);
  expect(sizes).toEqual([3, 1]);
});

async function importDataset(records) {
  const owner = await newOwner();
  const { id: datasetId } = await createDataset(owner, { name: "Logs" });
  await upload(owner, datasetId, records);
  await importNextFile();
  return datasetId;
}

test("a classifier is given a large conversation alone, and the small ones together", async () => {
  const datasetId = await importDataset(conversations);
  const run = await db().run.findFirstOrThrow({ where: { datasetId } });
  const stored = await db().conversation.findMany({ where: { datasetId }, orderBy: { position: "asc" } });
  const given = [];
  const task = batchOf(run, async (batch) => void given.push([...batch.values()].map(({ id }) => id).sort()));
  await task.work({ ids: stored.map(({ id }) => id), shouldStop: () => false });
  expect(given).toEqual([["a", "b"], ["large"], ["c"]]);
});

test("a backup holds each turn once, and never has two large ones in memory", async () => {
  await importDataset([1, 100_000, 100_000].map((length, id) => talk(`${id}`, `Backed up: ${"z".repeat(length)}`)));
  const folder = mkdtempSync(join(tmpdir(), "turnwise-backup-"));
  const queries = vi.spyOn(pg.Client.prototype, "query");
  onTestFinished(() => {
    queries.mockRestore();
    rmSync(folder, { recursive: true });
  });
  await writeBackup(process.env.DATABASE_URL, join(folder, "backup.gz"));
  expect(String(gunzipSync(readFileSync(join(folder, "backup.gz")))).match(/Backed up: /g)).toHaveLength(3);
  const countLarge = (answer) => answer?.rows?.filter(({ line }) => line?.includes("Backed up: zz")).length ?? 0;
  expect(queries.mock.settledResults.map(({ value }) => countLarge(value)).filter(Boolean)).toEqual([1, 1]);
});
