import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cleanBooking, jsonl, parseJsonl } from "../support/conversations";
import { discard } from "../support/servers";
import { client, command, newDataFolder, serve } from "../support/turnwise";

// Each is a backup that one version wrote, of model-written datasets and the work on them. Never remake one.
const BACKUPS = "tests/fixtures/backups";

test.each(readdirSync(BACKUPS))("the data in %s opens whole", async (name) => {
  const folder = newDataFolder();
  await command(folder, "restore", `${BACKUPS}/${name}`);
  const server = await serve(folder);
  onTestFinished(() => discard(server));
  const api = client(server.url, await command(folder, "token", "--email", "owner@example.com"));
  const text = async (path) => (await api.send("GET", path)).text();
  const dataset = (await api.json("GET", "/api/v1/datasets")).datasets.at(-1);
  const records = parseJsonl(await text(`/api/v1/datasets/${dataset.id}/export`));
  expect(records).toHaveLength(80);
  expect(records[0].turns[4]).toMatchObject({
    flags: [{ label: "echoing", status: "confirmed" }],
    verdicts: [{ value: "yes" }],
  });
  expect((await api.json("GET", `/api/v1/datasets/${dataset.id}/conversations?q=CHOOSING+our`)).total).toBeGreaterThan(
    0,
  );
  const {
    reports: [report],
  } = await api.json("GET", "/api/v1/reports");
  expect(await text(`/api/v1/reports/${report.id}/comments`)).toContain("A model-written comment.");
  expect(await text("/api/v1/labels/versions")).toContain("The speaker puts off the task.");
  expect(await text("/audits")).toMatch(/1(<!-- -->)? of (<!-- -->)?4 readings/);
  for (const path of [`/reports/${report.id}`, `/api/v1/reports/${report.id}/export`])
    expect(await text(path)).toMatch(/fell from.*How far to trust it.*flagged less often in structured/s);
  // Its turns have no vectors yet.
  expect((await api.json("GET", `/api/v1/datasets/${dataset.id}/questions?label=collusion`)).questions).toHaveLength(5);
});

/** Earlier releases quoted rejected flags in reports. That was wrong, so those examples alone may go. */
function lessRejectedExamples(answer, exports) {
  if (!answer.exampleSources) return answer;
  const turns = Object.values(exports).flatMap((records) => records.flatMap((record) => record.turns));
  const isRejected = ({ conversationId, turn, label }) =>
    turns
      .find(({ id }) => id === `${conversationId}-${turn}`)
      ?.flags.some((flag) => flag.label === label && flag.status === "rejected");
  const examples = answer.examples.filter((example) => !isRejected(example));
  const sources = examples.map(({ conversationId }) => [conversationId, answer.exampleSources[conversationId]]);
  return { ...answer, examples, exampleSources: Object.fromEntries(sources) };
}

// Each holds a data folder as one release left it on stopping, less the lock's link to a local path, and what that
// release answered, by address. The conversations are model-written. Never remake one.
const FOLDERS = "tests/fixtures/folders";

test.each(readdirSync(FOLDERS))("the data folder in %s answers as it did, and takes new work", async (name) => {
  const unpacked = newDataFolder();
  onTestFinished(() => rmSync(unpacked, { recursive: true }));
  execFileSync("tar", ["-xzf", `${FOLDERS}/${name}`, "-C", unpacked]);
  const before = JSON.parse(readFileSync(join(unpacked, "answers.json"), "utf8"));
  const server = await serve(join(unpacked, "data"));
  onTestFinished(() => server.stop());
  const [api, anyone] = [client(server.url, before.token), client(server.url)];

  // Answers may gain fields, but lose or change none.
  for (const [path, answer] of Object.entries(before.json))
    expect(await api.json("GET", path), path).toMatchObject(lessRejectedExamples(answer, before.jsonl));
  const text = async (path) => (await api.send("GET", path)).text();
  for (const [path, records] of Object.entries(before.jsonl))
    expect(parseJsonl(await text(path)), path).toMatchObject(records);
  for (const [path, answer] of Object.entries(before.text)) expect(await text(path), path).toBe(answer);
  const [report] = before.json["/api/v1/reports"].reports;
  expect(await (await anyone.send("GET", before.sharePath)).text()).toContain(report.answer.sentence);
  await anyone.json("POST", "/api/session", { email: "owner@example.com", password: "long enough" });

  const [{ id }] = (await api.json("GET", "/api/v1/datasets")).datasets;
  await api.json("POST", `/api/v1/datasets/${id}/imports?filename=later.jsonl`, jsonl([cleanBooking("later")]));
  expect((await api.waitFor(id)).results).toMatchObject({ classified: 81, failed: 0 });
});
