import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { judgeRunSchema } from "@/lib/api/routes/judge";
import { labelSchema } from "@/lib/api/routes/labels";
import { getReport } from "@/lib/server/analytics/reports/get";
import { createReport } from "@/lib/server/analytics/reports/save";
import { listConversations } from "@/lib/server/conversations/list";
import { editDataset } from "@/lib/server/datasets/edit";
import { exportDataset } from "@/lib/server/datasets/export";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { advanceNextBatch } from "@/lib/server/judge/batches";
import { controlJudgeRun, startJudgeRun } from "@/lib/server/judge/control";
import { estimateRun } from "@/lib/server/judge/estimate";
import { scoreNextOfRest, teachNextRound } from "@/lib/server/judge/teach";
import { judgeNextBatch } from "@/lib/server/judge/work";
import { saveLabel } from "@/lib/server/labels/save";
import { fillNextVectors } from "@/lib/server/vectors/fill";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { startBatchEndpoint } from "../support/batch-endpoint";
import { fails, startEndpoint } from "../support/endpoint";
import { judgeRefunds, refundTalks } from "../support/refunds";
import { setDefaultModel } from "./default-model";
import { datasetFlagged, exported, newOwner, upload, work } from "./workspace";

const JOBS = [fillNextVectors, judgeNextBatch, advanceNextBatch, teachNextRound, scoreNextOfRest];

async function workAtOnce() {
  await db().judging.updateMany({ data: { dueAt: null } });
  for (const job of JOBS) if (await job()) return workAtOnce();
}

/** The dataset has no vectors yet, like one that an earlier release scored. */
async function setUp(startServer = startEndpoint) {
  const endpoint = Object.assign(await startServer(), { answer: judgeRefunds });
  setDefaultModel(endpoint);
  const owner = await newOwner();
  const dataset = await datasetFlagged(owner, refundTalks(24));
  const after = (id) => workAtOnce().then(() => getDataset(owner, dataset, id));
  return {
    endpoint,
    owner,
    dataset,
    start: async (request) => after((await startJudgeRun(owner, dataset, judgeRunSchema.parse(request))).id),
    control: ({ run }, request) => controlJudgeRun(owner, run.id, request).then(() => after(run.id)),
    tunedIn: async ({ run }) =>
      (await exported(owner, dataset, { run: run.id })).filter(({ scoredBy }) => scoredBy === "tuned"),
  };
}

const isFlagged = ({ turns }) => turns[3].flags.length > 0;
const hasRefund = ({ turns }) => turns[3].content.includes("refund");

test("a judge teaches a workspace's own label, everything says which scored what, and later files cost nothing", async () => {
  const { endpoint, owner, dataset, start, control, tunedIn } = await setUp();
  const { id: label } = await saveLabel(owner, labelSchema.parse({ name: "Refund", definition: "Promises one." }));
  expect(await estimateRun(owner, dataset, [label], 12)).toMatchObject({ conversations: 12, requests: 12 });
  const taught = await start({ labels: [label], teach: 12 });
  const scoredBy = { judge: 12, tuned: 12 };
  expect(taught).toMatchObject({ status: "ready", run: { scoredBy, tuning: { judged: 12, version: 1 } } });
  const tuned = await tunedIn(taught);
  expect(tuned.some(hasRefund)).toBe(true);
  expect(tuned.map(isFlagged)).toEqual(tuned.map(hasRefund));

  await editDataset(owner, dataset, { runId: taught.run.id });
  const query = conversationQuerySchema.parse({});
  expect((await listConversations(owner, dataset, query)).rows.filter((row) => row.scoredBy === "judge")).toHaveLength(
    12,
  );
  let csv = "";
  for await (const line of (await exportDataset(owner, dataset, query, "csv")).lines) csv += line;
  expect(csv).toMatch(/,scored_by.*,tuned\b/s);
  const report = await getReport(owner, (await createReport(owner, { datasetIds: [dataset] })).id);
  expect(report.data.provenance.sources).toMatchObject([{ scoredBy }]);
  expect(report.answer.detail).toContain("the groups may differ in that mix");

  await upload(owner, dataset, refundTalks(3, 24));
  await work();
  expect((await control(taught, { action: "resume" })).run.scoredBy).toEqual({ judge: 12, tuned: 15 });
  expect(endpoint.requests).toHaveLength(12);
});

test("people's verdicts outrank the judge's findings", async () => {
  const { owner, dataset, start, tunedIn } = await setUp();
  for (const { turns } of (await exported(owner, dataset)).filter(hasRefund))
    await recordVerdict(owner, turns[3].id, "echoing", { value: "no" });
  const taught = await start({ labels: ["echoing"], teach: 12 });
  expect(taught.run.tuning).toMatchObject({ verdicts: 16, judged: 12 });
  const tuned = await tunedIn(taught);
  expect(tuned.some(hasRefund)).toBe(true);
  expect(tuned.filter(isFlagged)).toEqual([]);
});

test("a stopped run resumes within N, or finishes on what was read", async () => {
  const { endpoint, start, control } = await setUp();
  endpoint.answer = () => fails(401, {});
  const refused = await start({ teach: 12, cap: { prices: { input: 1, output: 10 }, maxCost: 0.2 } });
  await expect(control(refused, { action: "finish" })).rejects.toThrow(/nothing to learn from/);

  const usage = { prompt_tokens: 1000, completion_tokens: 4096 };
  Object.assign(endpoint, { requests: [], answer: (sent) => ({ body: { ...judgeRefunds(sent).body, usage } }) });
  const capped = await control(refused, { action: "resume" });
  expect(capped.run).toMatchObject({
    scoredBy: { judge: 4, tuned: 0 },
    judging: { stopped: expect.stringMatching(/cap/) },
  });
  expect((await control(capped, { action: "finish" })).run.scoredBy).toEqual({ judge: 4, tuned: 20 });
  expect(endpoint.requests).toHaveLength(4);
});

test("each round is a batch, and a second run like it pays nothing", async () => {
  const { endpoint, start } = await setUp(startBatchEndpoint);
  for (const version of [1, 2])
    expect((await start({ teach: 10, batch: true })).run).toMatchObject({
      scoredBy: { judge: 10, tuned: 14 },
      tuning: { version },
    });
  expect(endpoint.batches.map(({ lines }) => lines.length)).toEqual([5, 5]);
});
