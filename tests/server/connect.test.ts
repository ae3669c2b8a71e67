import { expect, inject, test } from "vitest";
import { curlLines, OTEL_SETTINGS, otelLines } from "@/lib/connect-lines";
import { afterPasting, newConnection } from "../support/connect";
import { client, command } from "../support/turnwise";

const site = inject("site");
const TURNS = { conversation: "c", turns: [{ speaker: "guest", content: "Hello" }] };
const sendTurns = (token, id) => client(site.url, token).send("POST", `/api/v1/datasets/${id}/turns`, TURNS);

test.concurrent.for([
  ["protobuf", "proto", ""],
  ["gzipped JSON", "http", "export OTEL_EXPORTER_OTLP_COMPRESSION=gzip"],
])("Node's SDK sends traces and logs as %s, given the panel's lines", async ([, exporter, extra], { expect }) => {
  const { destination, messages } = await newConnection(site);
  const lines = [otelLines(destination), OTEL_SETTINGS, extra].join("\n");
  const { stderr } = await afterPasting(lines, [process.execPath, "tests/support/otel-agents.js", exporter]);
  expect(stderr).toBe("");
  await expect
    .poll(messages, { timeout: 60_000, interval: 250 })
    .toEqual([
      [
        "user: Plan an afternoon in Tromsø.",
        "planner: I propose a walk.",
        "critic: It may rain.",
        "planner: Then the museum.",
      ],
    ]);
});

test("the panel's curl command adds its turns once, however often it is run", async () => {
  const { destination, messages, status } = await newConnection(site);
  expect(await status()).toEqual({ lastTurnAt: null, spans: 0, whyNoTurns: null });
  await afterPasting(`${curlLines(destination)}\n${curlLines(destination)}`, ["true"]);
  expect(await messages()).toEqual([["guest: I need a room for Friday.", "hotel: We have a double at $120."]]);
  expect((await status()).lastTurnAt).not.toBeNull();
});

test("an ingest token writes to its own dataset alone, until it is revoked or the dataset is deleted", async () => {
  const owner = client(site.url, site.firstToken);
  const newDataset = async () => (await owner.json("POST", "/api/v1/datasets", { name: "Live" })).id;
  const [own, other] = [await newDataset(), await newDataset()];
  const tokens = `/api/v1/datasets/${own}/ingest-tokens`;
  const made = await owner.json("POST", tokens, { name: "Agents" });
  const printed = await command(site.folder, "token", "--email", "ops@example.com", "--ingest", own);

  const listed = await owner.json("GET", tokens);
  expect(listed.tokens).toMatchObject([{ name: "Agents" }, { name: "Command line", madeBy: "ops@example.com" }]);
  expect(JSON.stringify(listed)).not.toContain("twi_");
  expect((await sendTurns(made.token, own)).ok).toBe(true);
  expect((await sendTurns(made.token, other)).status).toBe(403);
  for (const signal of ["traces", "logs"]) {
    const headers = { authorization: `Bearer ${made.token}`, "content-type": "application/json" };
    const send = (id) =>
      fetch(`${site.url}/v1/${signal}`, {
        method: "POST",
        headers: { ...headers, "x-turnwise-dataset": id },
        body: "{}",
      });
    expect([(await send(own)).status, (await send(other)).status]).toEqual([200, 403]);
  }

  expect((await owner.send("DELETE", `/api/v1/datasets/${other}/ingest-tokens/${made.id}`)).status).toBe(404);
  await owner.json("DELETE", `${tokens}/${made.id}`);
  expect((await sendTurns(made.token, own)).status).toBe(401);
  expect((await sendTurns(printed, own)).ok).toBe(true);
  for (const id of [own, other]) await owner.json("DELETE", `/api/v1/datasets/${id}`);
  expect((await sendTurns(printed, own)).status).toBe(401);
});
