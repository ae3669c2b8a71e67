import { expect, test } from "vitest";
import { createDataset } from "@/lib/server/datasets/create";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { purgeNextDataset } from "@/lib/server/datasets/purge";
import { db, disconnect } from "@/lib/server/db/client";
import { importNextFile } from "@/lib/server/imports/process";
import { classifyNextBatch } from "@/lib/server/runs/classify";
import { prepareNextRun } from "@/lib/server/runs/prepare";
import { many } from "../support/conversations";
import { newOwner, upload } from "./workspace";

/** With far fewer, reading them all is a fair plan. */
const WAITING = 20_000;

/** A connection hands in its counts when it closes, and the embedded database when it is told to. */
async function indexEntriesRead() {
  await disconnect();
  await db().$executeRaw`SELECT pg_stat_force_next_flush()`;
  const [{ read }] = await db().$queryRaw`
    SELECT sum(idx_tup_read)::int AS read FROM pg_stat_user_indexes WHERE relname = 'Result'`;
  return read;
}

test("classifying a batch does not read all the results that still wait", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  const talk = (id) => ({ id, turns: [{ speaker: "a", content: `Hello, this is ${id}.` }] });
  await upload(owner, id, many(WAITING, talk));
  await importNextFile();
  await prepareNextRun();
  await db().$executeRaw`ANALYZE "Result"`;

  const before = await indexEntriesRead();
  expect(await classifyNextBatch()).toBe(true);
  await expect.poll(indexEntriesRead).toBeGreaterThan(before);
  expect((await indexEntriesRead()) - before).toBeLessThan(WAITING / 10);

  await deleteDataset(owner, id);
  while (await purgeNextDataset());
});
