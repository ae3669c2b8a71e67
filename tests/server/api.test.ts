import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, inject, onTestFinished, test } from "vitest";
import { cleanBooking, echoingBooking, jsonl, many, parseJsonl, smallSample } from "../support/conversations";
import { newTeam } from "../support/team";
import { client, command, newDataFolder } from "../support/turnwise";

const site = inject("site");
let api;

beforeEach(async () => {
  api = (await newTeam(site)).owner;
});

test("the server imports and classifies, and agrees with `analyze` on every score", async () => {
  const text = jsonl([...many(15, cleanBooking), echoingBooking("echo")]);
  const id = await api.upload(text);
  expect(await api.waitFor(id)).toMatchObject({ status: "ready", conversations: 16, turns: 96 });
  const served = parseJsonl(await (await api.send("GET", `/api/v1/datasets/${id}/export`)).text());
  const folder = newDataFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "logs.jsonl"), text);
  const analyzed = parseJsonl(await command(folder, "analyze", join(folder, "logs.jsonl"), "--json"));
  expect(served).toMatchObject(analyzed);
  expect(served.at(-1).turns[4].flags.map((flag) => flag.label)).toContain("echoing");
});

test("a body over 10 MB arrives whole", async () => {
  const id = await api.upload(jsonl([cleanBooking("first"), " ".repeat(12_000_000), cleanBooking("last")]));
  expect((await api.waitFor(id)).conversations).toBe(2);
});

test("the sample data goes through the importer, and shows all four failures", async () => {
  const whole = `/api/v1/datasets/${(await api.json("POST", "/api/v1/sample-dataset")).id}`;
  await expect.poll(async () => (await api.json("GET", whole)).conversations, { timeout: 60_000 }).toBe(270);
  await api.json("DELETE", whole);
  const id = await api.upload(jsonl(smallSample()));
  await api.waitFor(id);
  const records = parseJsonl(await (await api.send("GET", `/api/v1/datasets/${id}/export`)).text());
  const flags = records.flatMap((record) => record.turns.flatMap((turn) => turn.flags ?? []));
  expect(flags.map((flag) => flag.label)).toEqual(
    expect.arrayContaining(["echoing", "role_flip", "silent_agreement", "collusion"]),
  );
});

test("the logo, the manifest and its icons are served to anyone", async () => {
  const get = (path) => fetch(new URL(path, site.url), { redirect: "manual" });
  const { icons } = await (await get("/manifest.webmanifest")).json();
  for (const path of ["/logo.svg", "/favicon.ico", "/apple-touch-icon.png", ...icons.map(({ src }) => src)]) {
    const { status, headers } = await get(path);
    expect([path, status, headers.get("content-type")]).toEqual([path, 200, expect.stringMatching(/^image\//)]);
    expect(headers.get("content-security-policy")).toContain("default-src 'self'");
  }
});

test.each([
  ["POST", "/api/v1/datasets", "{", 400, "invalid"],
  ["POST", "/api/v1/datasets", { name: " " }, 400, "invalid"],
  ["POST", "/api/v1/reports/any/shares", { include_text: false }, 400, "invalid"],
  ["GET", "/api/v1/datasets/%00", undefined, 404, "not_found"],
  ["PUT", "/api/v1/datasets", undefined, 405, "method_not_allowed"],
  ["GET", "/api/v1/audits/plans", undefined, 405, "method_not_allowed"],
  ["GET", "/api/v1/nothing", undefined, 404, "not_found"],
])("%s %s with %j is a %i", async (method, path, body, status, code) => {
  const response = await api.send(method, path, body);
  expect([response.status, await response.json()]).toMatchObject([
    status,
    { error: { code, message: expect.any(String) } },
  ]);
});

test("an address says which methods it takes, and answers HEAD as it would GET", async () => {
  for (const [method, status] of [
    ["DELETE", 405],
    ["OPTIONS", 204],
  ]) {
    const response = await api.send(method, "/api/v1/datasets");
    expect([response.status, response.headers.get("allow")]).toEqual([status, "GET, HEAD, OPTIONS, POST"]);
  }
  expect((await api.send("HEAD", "/api/v1/datasets")).status).toBe(200);
});

test("a JSON body over 1 MB is refused", async () => {
  await expect(api.json("POST", "/api/v1/datasets", { name: "x".repeat(1 << 20) })).rejects.toThrow(/413.*too_large/);
});

test("a wrong token, and a write from another site, are refused", async () => {
  expect((await client(site.url, "tw_wrong").send("GET", "/api/v1/datasets")).status).toBe(401);
  const headers = { authorization: `Bearer ${api.token}`, origin: "https://example.com" };
  const response = await fetch(`${site.url}/api/v1/datasets`, { method: "POST", headers, body: '{"name":"x"}' });
  expect(response.status).toBe(403);
});

test("the API refuses a filter that makes no sense, where a page leaves it out", async () => {
  const id = await api.upload(jsonl([echoingBooking("only-one")]));
  await api.waitFor(id);
  await expect(api.json("GET", `/api/v1/datasets/${id}/export?show=flaged`)).rejects.toThrow(/400.*"path":"show"/);
  await expect(api.json("GET", `/api/v1/datasets/${id}/export?label=role-flip`)).rejects.toThrow("role_flip");
  for (const choice of [{ baseline: "typo" }, { by: "meta.typo" }])
    await expect(api.json("POST", "/api/v1/reports", { datasetIds: [id], ...choice })).rejects.toThrow(/400.*typo/);
  expect(await (await api.send("GET", `/datasets/${id}?sort=nonsense&page=-3&turn=1e99`)).text()).toContain("only-one");
});

test("pages allow only our own scripts", async () => {
  const response = await api.send("GET", "/");
  const [, nonce] = response.headers.get("content-security-policy").match(/script-src 'self' 'nonce-(\S+)';/);
  expect(await response.text()).toContain(`nonce="${nonce}"`);
});
