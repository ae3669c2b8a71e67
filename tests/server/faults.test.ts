import { rmSync } from "node:fs";
import { request } from "node:http";
import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runningEmbeddedUrl } from "@/lib/server/database";
import { echoingBooking, jsonl, many, parseJsonl } from "../support/conversations";
import { client, command, newDataFolder, serve } from "../support/turnwise";

const folder = newDataFolder();
let server;
let token;
let api;

async function start() {
  server = await serve(folder);
  token ??= await command(folder, "token", "--email", "first@example.com");
  api = client(server.url, token);
}
beforeAll(start);
afterAll(async () => {
  await server.stop();
  rmSync(folder, { recursive: true });
});

async function halfUpload() {
  const { id } = await api.json("POST", "/api/v1/datasets", { name: "Half" });
  const sending = request(`${server.url}/api/v1/datasets/${id}/imports`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
  });
  sending.on("error", () => {}).write(jsonl(many(1500, echoingBooking)));
  await api.waitFor(id, ({ imports }) => imports[0]?.bytes > 0);
  return { id, sending };
}

const INTERRUPTED = {
  status: "failed",
  conversations: 0,
  imports: [{ error: expect.stringContaining("Upload it again") }],
};

test("a client that drops mid-upload imports nothing, and the dataset says why", async () => {
  const { id, sending } = await halfUpload();
  sending.destroy();
  expect(await api.waitFor(id)).toMatchObject(INTERRUPTED);
});

test("so does kill -9 during an upload", async () => {
  const { id } = await halfUpload();
  await server.stop("SIGKILL");
  await start();
  expect(await api.waitFor(id)).toMatchObject(INTERRUPTED);
});

test("classification outlives kill -9 of the worker and then of the database, and does each conversation once", async () => {
  const id = await api.upload(jsonl(many(900, echoingBooking)));
  const { results } = await api.waitFor(id, ({ results }) => results.classified > 0);
  expect(results.pending).toBeGreaterThan(0);
  server.killChild("worker");
  server.killChild("database");
  const status = () => api.json("GET", `/api/v1/datasets/${id}`).catch(() => undefined);
  await expect
    .poll(status, { timeout: 120_000, interval: 500 })
    .toMatchObject({ status: "ready", results: { classified: 900 } });
  const records = parseJsonl(await (await api.send("GET", `/api/v1/datasets/${id}/export`)).text());
  expect(records.map(({ turns }) => turns.filter((turn) => turn.scores).length)).toEqual(Array(900).fill(6));
});

/** Makes inserts into a table fail as they do on a full disk, until the function that it returns is called. */
async function fillDisk(table) {
  const run = async (script) => {
    const database = new pg.Client(await runningEmbeddedUrl(folder));
    await database.connect();
    await database.query(script).finally(() => database.end());
  };
  await run(`
    CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER refuse BEFORE INSERT ON "${table}" EXECUTE FUNCTION refuse()`);
  return () => run("DROP FUNCTION refuse CASCADE");
}

test("a full disk is a clear error for an upload", async () => {
  const free = await fillDisk("ImportChunk");
  await expect(api.upload("{}")).rejects.toThrow(/507.*disk is full/);
  await free();
});

test("classification says that the disk is full, and goes on once it is not", async () => {
  const free = await fillDisk("Flag");
  const id = await api.upload(jsonl(many(3, echoingBooking)));
  await api.waitFor(id, ({ run }) => run?.obstacle);
  expect(await (await api.send("GET", `/datasets/${id}`)).text()).toMatch(/Held up: the server.{1,6}s disk is full/);
  await free();
  expect(await api.waitFor(id)).toMatchObject({ results: { classified: 3 }, run: { obstacle: null } });
});

test("the log is JSON lines, with no token in it", () => {
  const lines = server.output().split("Press Ctrl-C to stop.")[1].split("\n").filter(Boolean);
  expect(lines.map((line) => JSON.parse(line).event)).toContain("request failed");
  expect(server.output()).not.toContain(token);
});

test("pages allow only our own scripts", async () => {
  const response = await api.send("GET", "/");
  const [, nonce] = response.headers.get("content-security-policy").match(/script-src 'self' 'nonce-(\S+)';/);
  expect(await response.text()).toContain(`nonce="${nonce}"`);
});
