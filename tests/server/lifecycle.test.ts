import { rmSync } from "node:fs";
import { afterEach, beforeEach, expect, inject, test, vi } from "vitest";
import { freePort } from "@/cli/server/address";
import { echoingBooking, jsonl, many, parseJsonl } from "../support/conversations";
import { copyOf } from "../support/servers";
import { client, serve } from "../support/turnwise";

// The operator's command made the template's token, with no server running.
const template = inject("template");
const { token } = template;
let folder;
let server;

beforeEach(() => {
  folder = copyOf(template);
});
afterEach(async () => {
  await server?.stop("SIGKILL");
  rmSync(folder, { recursive: true });
});

test("a token made with no server works; a second start is refused; Ctrl-C ends every process", async () => {
  server = await serve(folder);
  expect(server.url).toContain("127.0.0.1");
  expect(await client(server.url, token).json("GET", "/api/v1/datasets")).toEqual({ datasets: [] });
  await expect(serve(folder)).rejects.toThrow("already running");
  expect(await server.stop("SIGINT")).toBe(0);
  expect(server.output()).not.toContain("error");
});

test("a scrape during the start neither ends the server nor reports an outage", async () => {
  const port = await freePort("127.0.0.1", 0);
  const starting = serve(folder, { TURNWISE_METRICS_PORT: String(port) });
  const scrape = () => fetch(`http://127.0.0.1:${port}/metrics`).catch(() => undefined);
  const firstAnswer = vi.waitUntil(scrape, { interval: 10, timeout: 60_000 });
  server = await starting;
  expect((await firstAnswer).status).toBe(503);
  expect(await (await scrape())?.text()).toContain("turnwise_database_up 1");
  expect(server.output()).not.toContain("error");
});

test("a bad limit on live turns stops the start, and is named", async () => {
  await expect(serve(folder, { TURNWISE_LIVE_BACKLOG: "lots" })).rejects.toThrow("TURNWISE_LIVE_BACKLOG must be");
});

test("after kill -9 of every process mid-import, a restart finishes the work exactly once", async () => {
  server = await serve(folder);
  const before = client(server.url, token);
  // Tool results make the import long, and add nothing to classify.
  const padding = Array(294).fill({ speaker: "tool", content: "Done.", kind: "tool_result" });
  const padded = many(300, echoingBooking).map((each) => ({ ...each, turns: [...each.turns, ...padding] }));
  const id = await before.upload(jsonl(padded));
  expect((await before.waitFor(id, (dataset) => dataset.conversations > 0)).status).toBe("importing");
  await server.stop("SIGKILL");

  server = await serve(folder);
  const after = client(server.url, token);
  expect(await after.waitFor(id)).toMatchObject({ status: "ready", conversations: 300, turns: 90_000 });
  const records = parseJsonl(await (await after.send("GET", `/api/v1/datasets/${id}/export`)).text());
  expect(new Set(records.map((record) => record.id)).size).toBe(300);
  expect(records.every((record) => record.turns.slice(0, 6).every((turn) => turn.id && turn.scores))).toBe(true);
});

test("no child outlives a parent that is killed alone", async () => {
  server = await serve(folder);
  await server.stop("SIGKILL", { wholeGroup: false });
  await expect(fetch(`${server.url}/api/health`)).rejects.toThrow();
});

test("reached through a proxy, set-up needs the printed code, claims the token's owner, and then closes", async () => {
  server = await serve(folder);
  await client(server.url, token).json("POST", "/api/v1/datasets", { name: "Before set-up" });
  const setUp = (fields) =>
    fetch(`${server.url}/api/setup`, {
      method: "POST",
      headers: { "x-forwarded-for": "203.0.113.9" },
      body: JSON.stringify({ name: "Owner", email: "claimer@example.com", password: "long enough", ...fields }),
    });
  const code = server.output().match(/code: (\S+)/)[1];
  expect((await setUp({})).status).toBe(403);
  expect((await setUp({ code: "0000-0000-0000" })).status).toBe(403);
  const made = await setUp({ code });
  const cookie = made.headers.get("set-cookie").split(";")[0];
  const { datasets } = await (await fetch(`${server.url}/api/v1/datasets`, { headers: { cookie } })).json();
  expect(datasets).toHaveLength(1);
  expect((await setUp({ code, email: "second@example.com" })).status).toBe(409);
});
