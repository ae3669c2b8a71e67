import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readFromCopy } from "@/cli/server/backup-source";
import { embeddedDatabase } from "@/cli/server/database";
import { connect } from "@/lib/server/db/connection";
import { newDataFolder } from "../support/turnwise";

const folder = newDataFolder();
const { child, url } = embeddedDatabase(folder);
beforeAll(() => child.start());
afterAll(async () => {
  await child.stop();
  rmSync(folder, { recursive: true });
});

async function query(address, text) {
  const client = await connect(address);
  return (await client.query(text).finally(() => client.end())).rows;
}

const slots = () => query(url, "SELECT slot_name FROM pg_replication_slots");

test("a copy holds one moment, though writes and checkpoints go on while it is made and read", async () => {
  await query(url, "CREATE TABLE paid (n int PRIMARY KEY, pad text); CREATE TABLE total AS SELECT 0 AS n");
  let written = 0;
  const pay = async () => {
    await query(
      url,
      `INSERT INTO paid VALUES (${written + 1}, repeat('x', 1500)); UPDATE paid SET pad = reverse(pad); UPDATE total SET n = n + 1`,
    );
    written++;
  };
  await pay();

  let isCopied = false;
  const writing = (async () => {
    while (!isCopied) {
      await pay();
      // Each makes the log so far needless, but for the copy.
      if (written < 6) await query(url, "SELECT pg_switch_wal()");
      await query(url, "CHECKPOINT");
    }
  })();
  await readFromCopy(url, folder, async (copy) => {
    isCopied = true;
    await writing;
    const reader = await connect(copy);
    await reader.query("BEGIN");
    await pay();
    const { rows } = await reader.query("SELECT (SELECT n FROM total) AS total, count(*)::int, max(n) FROM paid");
    await reader.end();
    const [{ total }] = rows;
    expect(rows).toEqual([{ total, count: total, max: total }]);
    expect(total).toBeGreaterThan(1);
    expect(total).toBeLessThan(written);
  }).finally(() => (isCopied = true));

  expect(readdirSync(join(folder, "copies"))).toEqual([]);
  expect(await slots()).toEqual([]);
});

test("what a killed backup left behind is removed", async () => {
  const name = `copy_${spawnSync("node", ["--version"]).pid}_${Date.now()}`;
  mkdirSync(join(folder, "copies", name), { recursive: true });
  await query(url, `SELECT pg_create_physical_replication_slot('${name}', true)`);
  await expect.poll(slots, { timeout: 60_000, interval: 500 }).toEqual([]);
  expect(readdirSync(join(folder, "copies"))).toEqual([]);
});
