import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { judgeRunSchema } from "@/lib/api/routes/judge";
import { labelSchema } from "@/lib/api/routes/labels";
import { getReport } from "@/lib/server/analytics/reports/get";
import { createReport } from "@/lib/server/analytics/reports/save";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { editDataset } from "@/lib/server/datasets/edit";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { undoImport } from "@/lib/server/imports/undo";
import { RENEW_MS } from "@/lib/server/jobs/lease";
import { controlJudgeRun, startJudgeRun } from "@/lib/server/judge/control";
import { judgeNextBatch } from "@/lib/server/judge/work";
import { saveLabel } from "@/lib/server/labels/save";
import { appendTurns } from "@/lib/server/live/append";
import { compareRuns } from "@/lib/server/runs/compare";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { echoingBooking } from "../support/conversations";
import { fails, judgeEchoes, says, startEndpoint, transcriptOf } from "../support/endpoint";
import { refuseInserts } from "../support/sql";
import { datasetFlagged, exported, newOwner, upload, work } from "./workspace";

let endpoint;
beforeAll(async () => {
  endpoint = await startEndpoint();
  vi.stubEnv("OPENAI_BASE_URL", endpoint.url);
  vi.stubEnv("TURNWISE_MODEL", "m");
});
afterAll(() => {
  endpoint.close();
  vi.unstubAllEnvs();
});

const bookings = (count, prefix = "t") =>
  Array.from({ length: count }, (_, place) => echoingBooking(`${prefix}${place}`, { task: `${prefix}${place}` }));

async function judged(count) {
  Object.assign(endpoint, { requests: [], answer: judgeEchoes });
  const owner = await newOwner();
  const dataset = await datasetFlagged(owner, bookings(count), (turn, { id }) =>
    id === "t0" ? (turn.labels ?? []) : [],
  );
  const finish = async (runId) => {
    const worker = async () => {
      while (await judgeNextBatch());
    };
    await Promise.all([worker(), worker()]);
    return getDataset(owner, dataset, runId);
  };
  const start = async (request = {}) => finish((await startJudgeRun(owner, dataset, judgeRunSchema.parse(request))).id);
  const resume = async ({ run }, cap = undefined) =>
    controlJudgeRun(owner, run.id, { action: "resume", cap }).then(() => finish(run.id));
  const queue = async () => (await startJudgeRun(owner, dataset, judgeRunSchema.parse({}))).id;
  const retry = async (runId) => {
    await db().result.updateMany({ where: { runId }, data: { leaseUntil: null } });
    return finish(runId);
  };
  return { owner, dataset, start, resume, queue, retry, finish };
}

/** Makes the database refuse to write rows that break a condition. Returns the function that ends this. */
async function refuseUnless(table, condition) {
  const alter = (change) => db().$executeRawUnsafe(`ALTER TABLE "${table}" ${change}`);
  const allow = () => alter("DROP CONSTRAINT IF EXISTS refused");
  onTestFinished(allow);
  await alter(`ADD CONSTRAINT refused CHECK (${condition}) NOT VALID`);
  return allow;
}

test("a trial goes on to the rest, failures are retried, and a second run pays nothing", async () => {
  const { owner, dataset, start, resume } = await judged(30);
  const trial = await start({ limit: 20 });
  expect(trial).toMatchObject({
    status: "ready",
    results: { classified: 20 },
    run: { judging: { usage: { requests: 20 } } },
  });
  expect(trial.currentRunId).not.toBe(trial.run.id);
  endpoint.answer = () => says("No.");
  expect((await resume(trial)).results).toMatchObject({ classified: 20, failed: 10 });
  endpoint.answer = judgeEchoes;
  expect((await resume(trial)).results).toMatchObject({ classified: 30, failed: 0 });
  expect((await start()).results.classified).toBe(30);
  expect(endpoint.requests).toHaveLength(40);
  expect(await compareRuns(owner, dataset, { a: trial.currentRunId, b: trial.run.id, page: 1 })).toMatchObject({
    labels: [{ label: "echoing", both: 1, onlyA: 0, onlyB: 29 }],
    total: 29,
  });
});

test("a cap, a bad key and a pause each stop a run with the cause, and lose nothing", async () => {
  const { owner, start, resume } = await judged(40);
  const capped = await start({ cap: { maxTokens: 10_000 } });
  expect(capped.run.judging.stopped).toMatch(/cap was reached/);
  expect(capped.results).toMatchObject({ failed: 0, pending: 0 });
  endpoint.answer = () => fails(401, {});
  expect((await resume(capped, {})).run.judging.stopped).toMatch(/refused the API key/);
  endpoint.answer = (request) =>
    controlJudgeRun(owner, capped.run.id, { action: "pause" }).then(() => judgeEchoes(request));
  expect((await resume(capped)).run.judging.stopped).toBe("Paused by owner.");
  endpoint.answer = judgeEchoes;
  expect(await resume(capped)).toMatchObject({
    results: { classified: 40 },
    run: { judging: { usage: { requests: 40 } } },
  });
});

test("two workers that start together do not both judge a run", async () => {
  const { start } = await judged(40);
  Object.assign(endpoint, { mostOpen: 0, answer: (request) => sleep(100).then(() => judgeEchoes(request)) });
  expect((await start()).results.classified).toBe(40);
  expect(endpoint.mostOpen).toBeLessThanOrEqual(4);
});

test("a reply that the disk has no room for stops the run, and fails no conversation", async () => {
  const { start, resume } = await judged(3);
  const free = await refuseInserts(process.env.DATABASE_URL, "JudgeReply");
  const stopped = await start().finally(free);
  expect(stopped.run.judging.stopped).toMatch(/disk is full/);
  expect(stopped.results.failed).toBe(0);
  expect((await resume(stopped)).results.classified).toBe(3);
});

test("a result that cannot be stored does not end the batch while others are being judged", async () => {
  const { owner, dataset, queue, retry } = await judged(3);
  const runId = await queue();
  const { id } = await db().conversation.findFirstOrThrow({
    where: { datasetId: dataset },
    orderBy: { position: "asc" },
  });
  const allow = await refuseUnless("Result", `"conversationId" <> '${id}' OR state = 'pending'`);
  endpoint.answer = (request) => sleep(transcriptOf(request).task === "t0" ? 0 : 500).then(() => judgeEchoes(request));
  await expect(judgeNextBatch()).rejects.toThrow("refused");
  expect((await getDataset(owner, dataset, runId)).results).toMatchObject({ classified: 2, pending: 1 });
  await allow();
  expect((await retry(runId)).results.classified).toBe(3);
  expect(endpoint.requests).toHaveLength(3);
});

test.each([
  ["the ledger", () => refuseUnless("Judging", "usage #>> '{held,input}' = '0'")],
  ["the cache", () => refuseUnless("JudgeReply", "FALSE")],
  [
    "the settings",
    async () => {
      await db().$executeRaw`ALTER TABLE "Endpoint" RENAME TO refused`;
      const allow = () => db().$executeRaw`ALTER TABLE IF EXISTS refused RENAME TO "Endpoint"`;
      onTestFinished(allow);
      return allow;
    },
  ],
])("a database error in %s is tried again, and is not blamed on the judge", async (_, refuse) => {
  const { queue, retry } = await judged(16);
  const runId = await queue();
  const allow = await refuse();
  await expect(judgeNextBatch()).rejects.toThrow(/refused|does not exist/);
  await allow();
  expect(await retry(runId)).toMatchObject({
    results: { classified: 16, failed: 0 },
    run: { judging: { stopped: null } },
  });
});

test("a worker that is stopping sends no more requests, and keeps the replies that it has paid for", async () => {
  const { owner, dataset, queue, retry } = await judged(12);
  const runId = await queue();
  const stopping = new AbortController();
  endpoint.answer = (request) => {
    stopping.abort();
    return judgeEchoes(request);
  };
  await judgeNextBatch(stopping.signal);
  expect(endpoint.requests).toHaveLength(4);
  expect((await getDataset(owner, dataset, runId)).results).toMatchObject({ classified: 4, pending: 8 });
  expect((await retry(runId)).results.classified).toBe(12);
  expect(endpoint.requests).toHaveLength(12);
});

test("a worker that has lost its lease sends no more requests", async () => {
  const { queue } = await judged(12);
  const runId = await queue();
  endpoint.answer = async (request) => {
    await db().result.updateMany({ where: { runId }, data: { leaseId: "another" } });
    await sleep(1.5 * RENEW_MS);
    return judgeEchoes(request);
  };
  await judgeNextBatch();
  expect(endpoint.requests).toHaveLength(4);
});

test("a workspace's own label is versioned, judged, reviewed and reported, and later files are not sent", async () => {
  const { owner, dataset, start } = await judged(3);
  const save = (definition, name = "False promise") => saveLabel(owner, labelSchema.parse({ name, definition }));
  const { id: label } = await save("First words.");
  const first = await start({ labels: [label] });
  expect(await save("Second words.", "false Promise")).toEqual({ id: label, version: 2 });
  const { run } = await start({ labels: [label] });
  expect(run.version).not.toBe(first.run.version);

  await editDataset(owner, dataset, { runId: run.id });
  await recordVerdict(owner, (await exported(owner, dataset))[0].turns[4].id, label, { value: "yes" });
  await upload(owner, dataset, bookings(2, "late"));
  await work();
  expect(await judgeNextBatch()).toBe(false);
  expect(endpoint.requests.map((request) => transcriptOf(request).task)).not.toContain("late0");
  const report = await getReport(owner, (await createReport(owner, { datasetIds: [dataset] })).id);
  expect(report.answer.sentence).toMatch(/^False promise is flagged in 100%/);
  expect(report.data.coverage).toMatchObject([{ unclassified: 2, triage: { confirmed: 1 } }]);
});

/** Holds back every reply until `release`. `isFull` resolves once a worker has as many under way as it may. */
function holdReplies() {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  endpoint.answer = (request) => released.then(() => judgeEchoes(request));
  return { release, isFull: () => vi.waitUntil(() => endpoint.requests.length >= 4, 20_000) };
}

test("the same run started twice is paid for once, with two workers", async () => {
  const { queue, finish } = await judged(24);
  const [first, second] = [await queue(), await queue()];
  endpoint.answer = (request) => sleep(20).then(() => judgeEchoes(request));
  expect((await finish(first)).results.classified).toBe(24);
  expect((await finish(second)).results.classified).toBe(24);
  expect(endpoint.requests).toHaveLength(24);
});

test("pausing and resuming with requests under way sends none again", async () => {
  const { owner, queue, finish } = await judged(12);
  const runId = await queue();
  const { release, isFull } = holdReplies();
  const working = judgeNextBatch();
  await isFull();
  await controlJudgeRun(owner, runId, { action: "pause" });
  await controlJudgeRun(owner, runId, { action: "resume" });
  expect(await judgeNextBatch()).toBe(false);
  release();
  await working;
  expect((await finish(runId)).results.classified).toBe(12);
  expect(endpoint.requests).toHaveLength(12);
});

test("a run whose worker died goes on once its lease has run out, from the replies that it kept", async () => {
  const { start, queue, finish } = await judged(12);
  await start({ limit: 5 });
  const runId = await queue();
  await db().judging.update({ where: { runId }, data: { leaseId: "dead", leaseUntil: new Date(Date.now() + 1e6) } });
  expect(await judgeNextBatch()).toBe(false);
  await db().judging.update({ where: { runId }, data: { leaseUntil: new Date(0) } });
  expect((await finish(runId)).results.classified).toBe(12);
  expect(endpoint.requests).toHaveLength(12);
});

test("undoing an import stops its requests, and the other conversations are judged once", async () => {
  const { owner, dataset, queue, finish } = await judged(5);
  const late = await upload(owner, dataset, bookings(11, "late"));
  await work();
  const runId = await queue();
  const { release, isFull } = holdReplies();
  const working = judgeNextBatch();
  await isFull();
  await undoImport(owner, dataset, late.id, {});
  release();
  await working;
  expect((await finish(runId)).results).toMatchObject({ classified: 5, pending: 0 });
  const tasks = endpoint.requests.map((request) => transcriptOf(request).task);
  expect(tasks.slice(4).filter((task) => task.startsWith("late"))).toEqual([]);
  expect(new Set(tasks).size).toBe(tasks.length);
});

test("deleting a dataset stops its requests", async () => {
  const { owner, dataset, queue } = await judged(12);
  await queue();
  const { release, isFull } = holdReplies();
  const working = judgeNextBatch();
  await isFull();
  await deleteDataset(owner, dataset);
  release();
  await working;
  expect(endpoint.requests).toHaveLength(4);
});

test("12 unusable replies in a row stop a run, and resuming counts afresh", async () => {
  const { start, resume } = await judged(40);
  endpoint.answer = () => says("Fine.");
  const stopped = await start();
  expect(stopped.run.judging.stopped).toMatch(/12 conversations failed in a row.*Fine/);
  expect(endpoint.requests.length).toBeLessThanOrEqual(16);
  endpoint.answer = judgeEchoes;
  expect((await resume(stopped)).results.classified).toBe(40);
});

test("the count of unusable replies goes on into the next batch, and a cached reply does not clear it", async () => {
  vi.stubEnv("TURNWISE_CONCURRENCY", "1");
  onTestFinished(() => vi.stubEnv("TURNWISE_CONCURRENCY", undefined));
  const { start } = await judged(40);
  endpoint.answer = (request, number) => (number <= 10 ? judgeEchoes(request) : says("Fine."));
  expect((await start()).results).toMatchObject({ classified: 10, failed: 12, pending: 0 });
  expect(endpoint.requests).toHaveLength(22);
  expect((await start()).run.judging.stopped).toMatch(/in a row/);
  expect(endpoint.requests).toHaveLength(34);
});

test("a judge is not sent the turns that came after it was asked", async () => {
  Object.assign(endpoint, { requests: [], answer: judgeEchoes });
  const owner = await newOwner();
  const id = await datasetFlagged(owner, bookings(1));
  const run = await startJudgeRun(owner, id, judgeRunSchema.parse({}));
  for (const content of ["Is there a trampoline?", "And a second trampoline?"]) {
    await appendTurns(owner, id, { conversation: "t0", turns: [{ speaker: "guest", content }] });
    while (await judgeNextBatch());
  }
  expect(endpoint.requests.length).toBeGreaterThan(0);
  expect(JSON.stringify(endpoint.requests)).not.toContain("trampoline");
  const [{ turns }] = await exported(owner, id, { run: run.id });
  expect(turns.map((turn) => "unclassified" in turn)).toEqual([false, false, false, false, false, false, true, true]);
  expect(await getDataset(owner, id, run.id)).toMatchObject({ status: "ready", behind: 1 });
});
