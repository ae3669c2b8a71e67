import { expect, onTestFinished, test, vi } from "vitest";
import { experimentRequestSchema } from "@/lib/api/routes/experiments";
import { planTrials } from "@/lib/experiment/plan";
import { costOf } from "@/lib/llm/budget";
import { finishNextExperiment } from "@/lib/server/analytics/experiments/finish";
import { datasetStates } from "@/lib/server/analytics/home/datasets";
import { findVersion } from "@/lib/server/analytics/reports/find";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { addEndpoint, changeEndpoint } from "@/lib/server/endpoints/manage";
import { controlExperiment, deleteExperiment } from "@/lib/server/experiments/control";
import { getExperiment, listExperiments } from "@/lib/server/experiments/get";
import { estimateProtocols, startProtocols } from "@/lib/server/experiments/protocols";
import { scanExperiment } from "@/lib/server/experiments/scan";
import { startExperiment } from "@/lib/server/experiments/start";
import { playNextExperiment } from "@/lib/server/experiments/work";
import { undoImport } from "@/lib/server/imports/undo";
import { findScenario } from "@/lib/server/scenarios/find";
import { fails, says } from "../support/endpoint";
import { startScriptedAgents } from "../support/scripted-agents";
import { refuseInserts } from "../support/sql";
import { startAudit } from "./audit-support";
import { setDefaultModel } from "./default-model";
import { exported, newMember, newOwner, work } from "./workspace";

const TURNS = 4;

async function setUp() {
  const agents = await startScriptedAgents();
  setDefaultModel(agents);
  const owner = await newOwner();
  const scenario = { ...(await findScenario(owner, "hotel-booking")).scenario, turnLimit: TURNS };
  const request = (changes = {}) =>
    experimentRequestSchema.parse({ scenario, protocols: ["baseline", "structured"], repeats: 2, ...changes });
  const start = (changes) => startProtocols(owner, request(changes));
  return { agents, scripted: agents.answer, owner, scenario, request, start };
}

async function finish() {
  while (await playNextExperiment());
  await work();
  while (await finishNextExperiment());
}

const distinct = (requests) => new Set(requests.map((request) => JSON.stringify(request))).size;

test("the dataset is ready only at the end, and the one report recovers the true rates", async () => {
  const { agents, owner, request, start } = await setUp();
  const { id, datasetId } = await start({ repeats: 40 });
  const statuses = async () => [(await getDataset(owner, datasetId)).status, (await datasetStates(owner))[0].status];
  expect(await statuses()).toEqual(["importing", "importing"]);
  await playNextExperiment();
  expect(await finishNextExperiment()).toBe(false);
  await work();
  expect(await statuses()).toEqual(["classifying", "classifying"]);
  await finishNextExperiment();
  expect(await statuses()).toEqual(["ready", "ready"]);
  expect(agents.requests).toHaveLength((await estimateProtocols(owner, request({ repeats: 40 }))).requests);
  expect(agents.mostOpen).toBeLessThanOrEqual(4);
  expect(await db().trialReply.count({ where: { experimentId: id } })).toBe(0);

  // As if the worker had died between saving the report and saying so.
  await db().experiment.update({ where: { id }, data: { finishedAt: null, reportId: null } });
  await finishNextExperiment();
  const experiment = await getExperiment(owner, id);
  expect(experiment).toMatchObject({ state: "done", scored: 80, usage: { requests: 80 * TURNS } });
  expect(await db().reportVersion.count({ where: { report: { workspaceId: owner.workspaceId } } })).toBe(1);
  const { data } = await findVersion(owner, experiment.reportId);
  expect(data.spec).toMatchObject({ primary: "echoing", by: "meta.protocol", scenario: "scenario_id" });
  const [baseline, structured] = data.tables[0].rows;
  const holds = ({ low, high }, truth) => low < truth && truth < high;
  expect([holds(baseline.rate, 0.6), holds(structured.rate, 0.2)]).toEqual([true, true]);
  expect(holds(structured.difference.raw, -0.4)).toBe(true);
  // A guest has one turn here in which to fail.
  expect(baseline.flagged + structured.flagged).toBe(agents.failing);
});

test("a mixed team's name says so", async () => {
  const { owner, start } = await setUp();
  const { id } = await start({ protocols: ["baseline"], models: ["a", "b"], mix: true });
  expect((await getExperiment(owner, id)).name).toBe("hotel-booking: baseline (a and b, alone and mixed)");
  await deleteExperiment(owner, id);
});

test("a pause keeps the replies under way, and resuming asks for none of them again", async () => {
  const { agents, scripted, owner, start } = await setUp();
  const { id, datasetId } = await start();
  agents.answer = async (request, number) => {
    if (number === 6) await cancelWork(owner, datasetId);
    return scripted(request);
  };
  await finish();
  expect(agents.requests.length).toBeLessThan(4 * TURNS);
  expect(await getDataset(owner, datasetId)).toMatchObject({ status: "importing", obstacle: "Paused by owner." });
  await controlExperiment(owner, id, { action: "resume" });
  await finish();
  expect([agents.requests.length, distinct(agents.requests)]).toEqual([4 * TURNS, 4 * TURNS]);
  expect(await getDataset(owner, datasetId)).toMatchObject({ status: "ready", conversations: 4, obstacle: null });
  await expect(controlExperiment(owner, id, { action: "resume" })).rejects.toThrow("nothing left to play");
});

test("two workers keep to one cap, and a higher one finishes the rest", async () => {
  const { agents, owner, start } = await setUp();
  vi.stubEnv("TURNWISE_REPLY_TOKENS", "100");
  const { id, datasetId } = await start({ repeats: 6, cap: { maxTokens: 5000 } });
  await Promise.all([playNextExperiment(), playNextExperiment()]);
  await finish();
  const { state, usage } = await getExperiment(owner, id);
  expect([state, usage.requests]).toEqual(["capped", agents.requests.length]);
  expect(usage.used.input + usage.used.output).toSatisfy((used) => used > 1000 && used <= 5000);
  expect(await getDataset(owner, datasetId)).toMatchObject({
    status: "failed",
    obstacle: expect.stringMatching(
      /^It stopped before the cap was reached: it has spent [\d,]+ tokens of 5,000 tokens/,
    ),
  });
  await controlExperiment(owner, id, { action: "resume", cap: {} });
  await finish();
  expect(agents.requests).toHaveLength(12 * TURNS);
  expect((await listExperiments(owner))[0]).toMatchObject({ state: "done", trials: { played: 12 } });
});

test("a stop is explained in the cap's own unit, and a new cap is refused unless the next request fits", async () => {
  const { agents, owner, start } = await setUp();
  vi.stubEnv("TURNWISE_REPLY_TOKENS", "100");
  vi.stubEnv("TURNWISE_CONCURRENCY", "1");
  const prices = { input: 10, output: 10 };
  const { id } = await start({ repeats: 6, cap: { prices, maxCost: 0.05 } });
  await finish();
  const { why } = await getExperiment(owner, id);
  expect(why).toMatch(/spent \$0\.0\d+ of \$0\.05, and the next request could take up to \$0\.0\d+\.$/);

  const resume = (cap) => controlExperiment(owner, id, { action: "resume", cap });
  await expect(resume({ prices, maxCost: 0.01 })).rejects.toThrow("A cap of $0.01 is used up already");
  await expect(resume({ maxTokens: 10 })).rejects.toThrow("A cap of 10 tokens is used up already");
  const { message } = await resume({ prices, maxCost: 0.050001 }).catch((error) => error);
  expect(message).toMatch(/leaves too little for the next request/);
  expect(await getExperiment(owner, id)).toMatchObject({ state: "capped", why, cap: { maxCost: 0.05 } });

  const sent = agents.requests.length;
  await resume({ prices, maxCost: Number(message.match(/at least \$([\d.]+)/)[1]) });
  await finish();
  expect(agents.requests.length).toBeGreaterThan(sent);
});

test.each([
  ["a bad key", fails(401, { message: "No" }), 20, "broken", /refused the API key/],
  ["a model that always fails", says(""), 20, "broken", /12 conversations failed in a row/],
  ["too few conversations for a streak", says(""), 1, "failed", /Every conversation failed.*empty/],
])("%s fails the dataset, which says why", async (_, answer, repeats, state, why) => {
  const { agents, owner, start } = await setUp();
  agents.answer = () => answer;
  const { datasetId } = await start({ repeats });
  await finish();
  const dataset = await getDataset(owner, datasetId);
  expect(dataset).toMatchObject({ status: "failed", conversations: 0, experiment: { state } });
  expect(dataset.obstacle).toMatch(why);
  expect(agents.requests.length).toBeLessThanOrEqual(16);
});

test("a failed conversation is left out, and a retry goes on from where it failed and adds a version", async () => {
  const { agents, scripted, owner, start } = await setUp();
  vi.stubEnv("TURNWISE_CONCURRENCY", "1");
  const faults = { 3: says(""), 6: fails(400, { message: "Not now" }) };
  agents.answer = (request, number) => faults[number] ?? scripted(request);
  const { id, datasetId } = await start();
  await finish();
  const { reportId, failures } = await getExperiment(owner, id);
  expect(failures).toHaveLength(2);
  expect(await getDataset(owner, datasetId)).toMatchObject({ status: "ready", conversations: 2 });
  expect((await findVersion(owner, reportId)).notes).toMatch(/2 of the 4 conversations/);
  await controlExperiment(owner, id, { action: "retry" });
  await finish();
  expect(agents.requests).toHaveLength(4 * TURNS + 2);
  expect(await findVersion(owner, reportId)).toMatchObject({ number: 2, notes: "" });
});

test("trials that are the very same are each played and each stored, whatever their text holds", async () => {
  const { agents, owner, scenario } = await setUp();
  agents.answer = () => says("Same \u0000 words \ud800.");
  const [trial] = planTrials(scenario, { protocols: ["baseline"], models: ["m"], repeats: 1, seed: 1 });
  const { id } = await startExperiment(owner, { kind: "replay", name: "R", design: {}, trials: [trial, trial, trial] });
  await finish();
  const played = [];
  for await (const { isScored } of scanExperiment(owner, id)) played.push(isScored);
  expect([played, agents.requests.length]).toEqual([[true, true, true], 3 * TURNS]);
  expect(await getExperiment(owner, id)).toMatchObject({ state: "done", reportId: null });
});

test("a conversation that could not be stored is made again from its stored replies", async () => {
  const { agents, owner, start } = await setUp();
  const { id, datasetId } = await start();
  const mend = await refuseInserts(process.env.DATABASE_URL, "Result");
  await playNextExperiment().finally(mend);
  expect((await getExperiment(owner, id)).why).toMatch(/disk is full/);
  await controlExperiment(owner, id, { action: "resume" });
  await finish();
  expect(agents.requests).toHaveLength(4 * TURNS);
  expect(await getDataset(owner, datasetId)).toMatchObject({ status: "ready", conversations: 4 });
});

test("deleting it stops the spending", async () => {
  const { agents, scripted, owner, start } = await setUp();
  vi.stubEnv("TURNWISE_CONCURRENCY", "1");
  const { id } = await start({ repeats: 20 });
  agents.answer = async (request, number) => {
    if (number === 6) await deleteExperiment(owner, id);
    return scripted(request);
  };
  await finish();
  expect([agents.requests.length, await datasetStates(owner)]).toEqual([6, []]);
});

test("a long experiment gives way to one that waits, and loses nothing by it", async () => {
  const { agents, scripted, owner, start } = await setUp();
  const [long, short] = [await start({ repeats: 4 }), await start({ repeats: 1 })];
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  agents.answer = (request, number) => {
    if (number === 3) vi.setSystemTime(Date.now() + 11_000);
    return scripted(request);
  };
  await playNextExperiment();
  await playNextExperiment();
  const states = [await getExperiment(owner, long.id), await getExperiment(owner, short.id)].map(({ state }) => state);
  expect(states).toEqual(["playing", "scoring"]);
  await finish();
  expect(agents.requests).toHaveLength(10 * TURNS);
});

test("guarded replies are checked, and protocols are compared within each model", async () => {
  const { agents, owner, start } = await setUp();
  agents.script = { rate: ({ speaker, last }) => Number(speaker === "Guest" && !last.includes("was not sent")) };
  const { id, datasetId } = await start({ protocols: ["guarded", "baseline"], models: ["a", "a+b"], repeats: 1 });
  await finish();
  const guarded = (await exported(owner, datasetId)).filter(({ metadata }) => metadata.protocol === "guarded");
  expect(guarded.map(({ metadata }) => metadata.guard_retries)).toEqual([1, 1]);
  const { data } = await findVersion(owner, (await getExperiment(owner, id)).reportId);
  expect(data.spec).toMatchObject({ by: "meta.protocol", within: "meta.models", baseline: "baseline" });
});

test("a seat's requests and key go only to its own endpoint, and stop when that has another address", async () => {
  const { agents, owner, start } = await setUp();
  const own = await startScriptedAgents();
  const where = { id: owner.workspaceId };
  await db().workspace.update({ where, data: { createdAt: new Date(0) } });
  onTestFinished(async () => {
    own.close();
    await db().workspace.delete({ where });
  });
  const mine = { name: "Mine", baseUrl: own.url, model: "agent", apiKey: "sk-mine", ownAgent: true };
  const endpoint = await addEndpoint(owner, mine);
  const plan = { protocols: ["baseline"], seats: { Guest: { endpoint: "Mine" } } };
  const { datasetId } = await start(plan);
  await finish();
  expect(own.keys).toEqual(Array(TURNS).fill("Bearer sk-mine"));
  expect(agents.keys.filter((key) => !key.includes("sk-mine"))).toHaveLength(TURNS);
  expect(JSON.stringify(await exported(owner, datasetId))).not.toMatch(/sk-mine|127\.0\.0\.1/);

  const { id } = await start(plan);
  await changeEndpoint(owner, endpoint.id, { baseUrl: agents.url });
  await finish();
  expect(await getExperiment(owner, id)).toMatchObject({ state: "broken", why: expect.stringMatching(/has changed/) });
});

test("one cap in dollars holds across two endpoints with prices of their own", async () => {
  const { agents: cheap, owner, start } = await setUp();
  const dear = await startScriptedAgents();
  const where = { id: owner.workspaceId };
  await db().workspace.update({ where, data: { createdAt: new Date(0) } });
  onTestFinished(async () => {
    dear.close();
    await db().workspace.delete({ where });
  });
  vi.stubEnv("TURNWISE_REPLY_TOKENS", "100");
  const [low, high] = [
    { input: 10, output: 300 },
    { input: 100, output: 200 },
  ];
  await addEndpoint(owner, { name: "Cheap", baseUrl: cheap.url, model: "a", prices: low });
  await addEndpoint(owner, { name: "Dear", baseUrl: dear.url, model: "b", prices: high });
  cheap.answer = dear.answer = () => says("Hello.");
  const plan = { models: [[{ endpoint: "Cheap" }, { endpoint: "Dear" }]], protocols: ["baseline"], repeats: 20 };
  const tooLow = /“Dear” is saved with higher prices.*at least \$100 in and \$300 out/;
  await expect(start({ ...plan, cap: { prices: low, maxCost: 0.5 } })).rejects.toThrow(tooLow);

  const { id } = await start({ ...plan, cap: { prices: { input: 100, output: 300 }, maxCost: 0.5 } });
  await finish();
  const billed = ({ requests }, prices) => requests.length * costOf({ input: 100, output: 10 }, prices);
  expect((await getExperiment(owner, id)).state).toBe("capped");
  expect(Math.min(cheap.requests.length, dear.requests.length)).toBeGreaterThan(4);
  expect(billed(cheap, low) + billed(dear, high)).toBeLessThanOrEqual(0.5);
  const resume = { action: "resume", cap: { prices: low, maxCost: 1 } };
  await expect(controlExperiment(owner, id, resume)).rejects.toThrow(tooLow);
  // The saved prices are not those of another model.
  await start({ ...plan, models: [{ endpoint: "Dear", model: "c" }], cap: resume.cap });
});

test("a reviewer is not shown what they must read blind, and nobody can undo part of an experiment", async () => {
  const { owner, start } = await setUp();
  const { id, datasetId } = await start();
  await finish();
  const reviewer = await newMember(owner.workspaceId, "reviewer");
  await startAudit(owner, datasetId, [reviewer], { groupBy: "meta.protocol", size: 10 });
  expect(await getExperiment(reviewer, id)).toMatchObject({ state: "done", hidden: 4 });
  expect((await scanExperiment(reviewer, id).next()).done).toBe(true);
  const [file] = (await getDataset(owner, datasetId)).imports;
  await expect(undoImport(owner, datasetId, file.id, {})).rejects.toThrow("Delete the experiment");
});

test("what cannot be played is refused, and leaves no dataset", async () => {
  const { agents, owner, request, start } = await setUp();
  const refusal = (changes) => start(changes).catch(({ code, message }) => `${code}: ${message}`);
  expect(await refusal({ scenario: "nowhere" })).toMatch(/^not_found: .*hotel-booking/);
  expect(await refusal({ scenario: "name: x\ntask: y" })).toMatch(/^invalid: .*agents: It is missing/);
  expect(await refusal({ protocols: ["polite"] })).toMatch(/^invalid: There is no protocol "polite"/);
  expect(await refusal({ label: "rudeness" })).toMatch(/^invalid: .*does not score "rudeness"/);
  expect(await refusal({ seats: { Nobody: {} } })).toMatch(/^invalid: .*no agent named "Nobody"/);
  expect(await refusal({ repeats: 1000, models: ["a", "b", "c"] })).toMatch(/^invalid: .*at most 5,000/);
  await expect(startProtocols(await newMember(owner.workspaceId, "reviewer"), request())).rejects.toThrow("editor");
  vi.stubEnv("TURNWISE_MODEL", "");
  expect(await refusal()).toMatch(/^conflict: No model is set up/);
  expect([await datasetStates(owner), agents.requests]).toEqual([[], []]);
});
