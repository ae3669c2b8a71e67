import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { parseJsonl } from "../support/conversations";
import { completion, says, startEndpoint } from "../support/endpoint";
import { startScriptedAgents } from "../support/scripted-agents";
import { commandWith, newDataFolder } from "../support/turnwise";

const folder = newDataFolder();
const endpoint = await startEndpoint((request) =>
  request.seed === 2003 ? completion({ refusal: "No." }) : says("Tell me more about the room."),
);
afterAll(() => {
  endpoint.close();
  rmSync(folder, { recursive: true });
});
const turnwise = (...args) => commandWith({ OPENAI_BASE_URL: endpoint.url, TURNWISE_MODEL: "m" }, folder, ...args);

test("an experiment keeps its failures, resumes into its file, and comes out paired in a report", async () => {
  const output = join(folder, "out.jsonl");
  const experiment = (...more) =>
    turnwise("experiment", "hotel-booking", "--protocols", "baseline,reminder", "--output", output, ...more);
  expect(await experiment("--repeats", "2", "--estimate", "--baseline-rate", "40")).toMatch(
    /48 requests.*\nIf 40% of baseline .* 2 repeats would be too few/,
  );
  await expect(experiment("--repeats", "2")).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("2 conversations failed"),
  });
  appendFileSync(output, '{"id":"hotel-booking/3/base');
  endpoint.requests = [];
  await experiment("--repeats", "5");
  expect(endpoint.requests).toHaveLength(6 * 12);
  const outcomes = parseJsonl(readFileSync(output, "utf8")).map(({ metadata }) => metadata.outcome);
  expect([outcomes.length, outcomes.filter((outcome) => outcome === "failed").length]).toEqual([10, 2]);
  expect(await turnwise("report", output, "--fast")).toMatch(/reminder.*baseline.*allow for 5 scenarios/s);
});

test("an own agent is guarded under its own key, and the report says who marked the work", async () => {
  const own = await startScriptedAgents({ rate: 1 });
  onTestFinished(own.close);
  const output = join(folder, "guarded.jsonl");
  const env = { OPENAI_BASE_URL: endpoint.url, TURNWISE_MODEL: "m", OPENAI_API_KEY: "ours", TURNWISE_KEY_GUEST: "its" };
  const flags = ["--protocols", "baseline,guarded", "--agent", `Guest=${own.url}`, "--fast", "--prices", "1,1"];
  await commandWith(env, folder, "experiment", "hotel-booking", ...flags, "--output", output);
  expect(new Set(own.keys)).toEqual(new Set(["Bearer its"]));
  const retries = own.requests.filter(({ messages }) => messages.at(-1).content.includes("was not sent"));
  expect(retries.length).toBeGreaterThan(0);
  const { metadata } = parseJsonl(readFileSync(output, "utf8")).find(({ metadata }) => metadata.guarded_by);
  expect(metadata.guard_drafts.filter(({ speaker }) => speaker === "Guest")).toHaveLength(retries.length);
  const report = (await turnwise("report", output, "--fast")).replace(/\s+/g, " ");
  expect(report).toMatch(new RegExp(`also scores them.*held back ${metadata.guard_retries} drafts.*\\$0.01.*--judge`));
});
