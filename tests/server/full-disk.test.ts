import { appendFileSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { expect, onTestFinished, test } from "vitest";
import { keepDailyBackup } from "@/lib/server/backups/daily";
import { keepUp } from "@/lib/server/db/embedded/upkeep";
import { runningEmbeddedUrl } from "@/lib/server/db/lifecycle";
import { echoingBooking, jsonl, many } from "../support/conversations";
import { runSql } from "../support/sql";
import { client, command, serve } from "../support/turnwise";

// A small file system of its own, which .ci/full-disk mounts.
const disk = process.env.TEST_SMALL_DISK;

function fill({ leavingMegabytes = 0 } = {}) {
  const filler = join(disk, "filler");
  const { bavail, bsize } = statfsSync(disk);
  try {
    appendFileSync(filler, Buffer.alloc(bavail * bsize - (leavingMegabytes << 20)));
  } catch (error) {
    // The server may have taken some of the space meanwhile.
    if (error.code !== "ENOSPC") throw error;
  }
  return () => rmSync(filler);
}

test.runIf(disk)("on a disk that is really full, every way in says so, and work goes on once it is not", async () => {
  const folder = join(disk, "data");
  const token = await command(folder, "token", "--email", "first@example.com");
  let free = fill();
  await expect(serve(folder)).rejects.toThrow(/disk that holds .* is full/);
  free();

  const server = await serve(folder);
  onTestFinished(() => server.stop().then(() => rmSync(folder, { recursive: true })));
  const api = client(server.url, token);
  const owner = { name: "Owner", email: "first@example.com", password: "long enough" };
  const [cookie] = (await api.send("POST", "/api/setup", owner)).headers.get("set-cookie").split(";");
  const url = await runningEmbeddedUrl(folder);
  free = fill({ leavingMegabytes: 30 });
  await expect(keepDailyBackup(url, join(folder, "backups"))).rejects.toThrow("nearly full");
  free();

  free = fill();
  const health = async () => (await api.send("GET", "/api/health")).text();
  expect(await health()).toContain("disk is full");
  free();
  await expect.poll(health, { timeout: 60_000 }).toContain('"ok"');

  const id = await api.upload(jsonl(many(300, echoingBooking)));
  // Polled, since upkeep that was under way may give a little space back.
  const answerAfterCheckpoint = async () => {
    free = fill();
    await runSql(url, "CHECKPOINT").catch(() => {});
    return (await api.send("GET", "/api/v1/datasets")).text();
  };
  await expect.poll(answerAfterCheckpoint, { timeout: 60_000 }).toContain("disk is full");
  expect(await health()).toContain("disk is full");
  await expect(api.json("GET", "/api/v1/datasets")).rejects.toThrow(/507.*disk is full/);
  expect(await (await fetch(server.url, { headers: { cookie } })).text()).toContain("disk is full");

  free();
  await expect
    .poll(() => api.json("GET", `/api/v1/datasets/${id}`), { timeout: 120_000, interval: 500 })
    .toMatchObject({ status: "ready", turns: 1800, results: { classified: 300 } });
});

test.runIf(disk)("tables can still be read on a full disk, even one that got its first rows just before", async () => {
  const folder = join(disk, "bare");
  const database = await PGlite.create(folder);
  await database.exec("CREATE TABLE lease AS SELECT 0 AS renewed");
  await keepUp(database, disk);
  await database.exec("CREATE TABLE late AS SELECT 0 AS renewed");
  const free = fill();
  onTestFinished(async () => {
    free();
    await database.close();
    rmSync(folder, { recursive: true });
  });
  // Enough changes to fill a page, which a query then tidies.
  const renewOften = async (table) => {
    for (let renewed = 1; renewed <= 500; renewed++) {
      await database.exec(`UPDATE ${table} SET renewed = renewed + 1`);
      expect((await database.query(`SELECT * FROM ${table}`)).rows).toEqual([{ renewed }]);
    }
  };
  await renewOften("lease");
  await keepUp(database, disk);
  await renewOften("late");
});
