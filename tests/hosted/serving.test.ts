import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { echoingBooking, jsonl, many } from "../support/conversations";
import { client, commandWith, serve } from "../support/turnwise";
import { POSTGRES_BIN, startHost } from "./host";

describe.runIf(POSTGRES_BIN)("the built server on a hosted database, as a user with few rights", () => {
  let host: Awaited<ReturnType<typeof startHost>>;
  beforeAll(async () => {
    host = await startHost();
  });
  afterAll(() => host.stop());

  const run = (url, ...args) => commandWith({ DATABASE_URL: url }, host.folder, ...args);

  async function start(url, ...flags) {
    const server = await serve(host.folder, { DATABASE_URL: url }, ...flags);
    onTestFinished(async () => void (await server.stop()));
    return server;
  }

  const health = (server) => async () => {
    const response = await fetch(`${server.url}/api/health`);
    return `${response.status} ${await response.text()}`;
  };

  test.each(["session", "transaction"])("imports, classifies, backs up and restores with %s pooling", async (mode) => {
    const through = await host.startPooler(mode);
    const [first, second] = [`${mode}_first`, `${mode}_second`];
    for (const name of [first, second]) await host.newDatabase(name);
    const server = await start(through(first));
    const token = await run(through(first), "token", "--email", "first@example.com");
    const api = client(server.url, token);
    const id = await api.upload(jsonl(many(3, echoingBooking)));
    const dataset = await api.waitFor(id);
    expect(dataset).toMatchObject({ status: "ready", results: { classified: 3 } });
    const exported = async (from) => (await from.send("GET", `/api/v1/datasets/${id}/export`)).text();

    const backup = join(host.folder, `${mode}.gz`);
    await run(through(first), "backup", backup);
    await expect(run(`${through(second)}?schema=drift`, "restore", backup)).rejects.toThrow("only in public");
    await run(through(second), "restore", backup);
    const restored = client((await start(through(second), "--no-worker")).url, token);
    expect(await exported(restored)).toBe(await exported(api));
    expect((await restored.waitFor(id)).createdAt).toBe(dataset.createdAt);
    expect(server.output()).not.toContain('"event"');
  });

  test("health fails while the database's disk is full or it takes no writes, and recovers", async ({ skip }) => {
    skip(!host.smallDisk, "needs the right to mount");
    await host.admin("postgres", `CREATE TABLESPACE small LOCATION '${host.smallDisk}'`);
    const url = await host.newDatabase("cramped", "TABLESPACE small");
    const server = await start(url, "--no-worker");
    const patience = { timeout: 30_000 };

    const filler = join(host.smallDisk, "filler");
    const { bavail, bsize } = statfsSync(host.smallDisk);
    writeFileSync(filler, Buffer.alloc(bavail * bsize));
    await expect.poll(health(server), patience).toMatch(/^503.*disk is full/);
    expect((await start(url, "--no-worker")).output()).toContain("disk is full");
    rmSync(filler);
    await expect.poll(health(server), patience).toMatch(/^200/);

    const setReadOnly = async (value) => {
      await host.admin("postgres", `ALTER SYSTEM SET default_transaction_read_only = ${value}`);
      await host.admin("postgres", "SELECT pg_reload_conf()");
    };
    await setReadOnly("on");
    await expect.poll(health(server), patience).toMatch(/^503.*accepts no writes/);
    await setReadOnly("off");
    await expect.poll(health(server), patience).toMatch(/^200/);
  });
});
