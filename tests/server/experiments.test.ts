import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { documentedBy } from "../support/documented";
import { startScriptedAgents } from "../support/scripted-agents";
import { copyOf, discard } from "../support/servers";
import { client, command, newDataFolder, serve } from "../support/turnwise";

const AT_ONCE = 4;

test("after kill -9 only the requests in flight are sent again, and a backup taken then is restored paused", async () => {
  const agents = await startScriptedAgents();
  onTestFinished(agents.close);
  const env = { OPENAI_BASE_URL: agents.url, TURNWISE_MODEL: "m", TURNWISE_CONCURRENCY: String(AT_ONCE) };
  const template = inject("template");
  const server = await serve(copyOf(template), env);
  onTestFinished(() => discard(server));
  const api = client(server.url, template.token);
  const plan = { scenario: "hotel-booking", protocols: ["baseline", "structured"], repeats: 5 };
  const { requests } = await api.json("POST", "/api/v1/experiments/estimates", plan);

  // Half-way, the endpoint stops answering, so that each trial under way has exactly one request in flight.
  const [scripted, answered] = [agents.answer, Math.floor(requests / 2)];
  agents.answer = (request, number) => (number > answered ? new Promise(() => {}) : scripted(request));
  const { id, datasetId } = await api.json("POST", "/api/v1/experiments", plan);
  await expect.poll(() => agents.requests.length, { timeout: 90_000 }).toBe(answered + AT_ONCE);
  const scratch = newDataFolder();
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  await command(server.folder, "backup", join(scratch, "team.gz"));
  process.kill(server.pidOf("worker"), "SIGKILL");
  agents.answer = scripted;

  const dataset = await api.waitFor(datasetId, ({ status }) => status === "ready");
  expect(dataset).toMatchObject({ conversations: 10, results: { classified: 10 } });
  expect(agents.requests).toHaveLength(requests + AT_ONCE);
  expect(new Set(agents.requests.map((request) => JSON.stringify(request))).size).toBe(requests);
  const response = await api.send("GET", `/api/v1/experiments/${id}`);
  const text = await response.text();
  (await documentedBy(server.url))("GET /api/v1/experiments/{id}", response, text);
  const { usage, reportId } = JSON.parse(text);
  // What the lost requests may have cost still counts against a cap.
  expect([usage.requests, usage.held.input > 0]).toEqual([requests, true]);
  expect((await api.json("GET", "/api/v1/reports")).reports).toMatchObject([{ id: reportId }]);

  await command(join(scratch, "data"), "restore", join(scratch, "team.gz"));
  const restored = await serve(join(scratch, "data"), env);
  onTestFinished(() => restored.stop());
  const copy = client(restored.url, template.token);
  expect(await copy.json("GET", `/api/v1/experiments/${id}`)).toMatchObject({ state: "paused" });
  agents.requests.length = 0;
  await copy.json("PATCH", `/api/v1/experiments/${id}`, { action: "resume" });
  expect((await copy.waitFor(datasetId, ({ status }) => status === "ready")).conversations).toBe(10);
  expect(agents.requests).toHaveLength(requests - answered);
});
