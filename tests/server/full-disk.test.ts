import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { echoingBooking, jsonl, many } from "../support/conversations";
import { runSql } from "../support/sql";
import { client, command, serve } from "../support/turnwise";

// A small file system of its own, which .ci/full-disk mounts.
const disk = process.env.TEST_SMALL_DISK;

function fill() {
  const filler = join(disk, "filler");
  expect(() => {
    for (let megabytes = 0; megabytes < 1000; megabytes++) appendFileSync(filler, Buffer.alloc(1 << 20));
  }).toThrow("ENOSPC");
  return () => rmSync(filler);
}

test.runIf(disk)("on a disk that is really full, every way in says so, and work goes on once it is not", async () => {
  const folder = join(disk, "data");
  const token = await command(folder, "token", "--email", "first@example.com");
  let free = fill();
  await expect(serve(folder)).rejects.toThrow(/disk that holds .* is full/);
  free();

  const server = await serve(folder);
  onTestFinished(() => server.stop());
  const api = client(server.url, token);
  const id = await api.upload(jsonl(many(300, echoingBooking)));
  // Polled, since upkeep that was under way may give a little space back.
  const crash = () => {
    free = fill();
    return runSql(folder, "CHECKPOINT").catch(String);
  };
  await expect.poll(crash, { timeout: 60_000 }).toContain("No space left on device");
  await expect(api.json("GET", "/api/v1/datasets")).rejects.toThrow(/507.*disk is full/);
  await expect(api.json("GET", "/api/health")).rejects.toThrow(/503.*disk is full/);
  expect(await (await api.send("GET", "/")).text()).toContain("disk is full");

  free();
  await expect
    .poll(() => api.json("GET", `/api/v1/datasets/${id}`), { timeout: 120_000, interval: 500 })
    .toMatchObject({ status: "ready", turns: 1800, results: { classified: 300 } });
});
