import { expect, test } from "vitest";
import { judgeRunSchema } from "@/lib/api/routes/judge";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { advanceNextBatch } from "@/lib/server/judge/batches";
import { controlJudgeRun, startJudgeRun } from "@/lib/server/judge/control";
import { judgeNextBatch } from "@/lib/server/judge/work";
import { startBatchEndpoint } from "../support/batch-endpoint";
import { echoingBooking } from "../support/conversations";
import { completion, fails, judgeEchoes, says, transcriptOf } from "../support/endpoint";
import { refuseInserts } from "../support/sql";
import { setDefaultModel } from "./default-model";
import { datasetFlagged, newOwner } from "./workspace";

/** One step, as a worker that has just started would take it once every wait and lease has run out. */
async function step() {
  await db().judging.updateMany({ data: { dueAt: null, leaseUntil: null } });
  return advanceNextBatch();
}

async function setUp(count) {
  const endpoint = await startBatchEndpoint();
  setDefaultModel(endpoint);
  const owner = await newOwner();
  const records = Array.from({ length: count }, (_, place) => echoingBooking(`c${place}`, { task: `t${place}` }));
  const dataset = await datasetFlagged(owner, records);
  return {
    endpoint,
    owner,
    dataset,
    start: async (request = {}) =>
      (await startJudgeRun(owner, dataset, judgeRunSchema.parse({ batch: true, ...request }))).id,
    async finish(runId) {
      while (await step());
      return getDataset(owner, dataset, runId);
    },
  };
}

test("a run waits for its batch, stores failed lines as failures, and on resuming sends only those", async () => {
  const { endpoint, owner, dataset, start, finish } = await setUp(20);
  endpoint.isSlow = true;
  const id = await start();
  expect(await judgeNextBatch()).toBe(false);
  await step();
  await step();
  expect(await getDataset(owner, dataset, id)).toMatchObject({
    status: "classifying",
    run: { judging: { batch: true, batchState: "in progress, with 0 done" } },
  });
  const script = { t1: "expired", t2: says("All fine.") };
  Object.assign(endpoint, { isSlow: false, answer: (sent) => script[transcriptOf(sent).task] ?? judgeEchoes(sent) });
  expect((await finish(id)).results).toMatchObject({ classified: 18, failed: 2, pending: 0 });

  endpoint.answer = judgeEchoes;
  await controlJudgeRun(owner, id, { action: "resume" });
  expect(await finish(id)).toMatchObject({
    results: { classified: 20 },
    run: { judging: { batchState: null, usage: { requests: 21, used: { input: 2100 }, held: { input: 0 } } } },
  });
  expect((await finish(await start())).results.classified).toBe(20);
  expect(endpoint.batches.map(({ lines }) => lines.length)).toEqual([20, 2]);
});

test("a lost answer, a failed store and a second run of the same dataset pay nothing more", async () => {
  const { endpoint, start, finish } = await setUp(3);
  endpoint.intercept = async (call, carryOut) => {
    const reply = await carryOut();
    return call === "POST batches" ? undefined : reply;
  };
  const [first, second] = [await start(), await start()];
  await step();
  const free = await refuseInserts(process.env.DATABASE_URL, "JudgeReply");
  await expect(step().finally(free)).rejects.toThrow();
  const ended = [await finish(first), await finish(second)];
  expect(ended.map(({ results }) => results.classified)).toEqual([3, 3]);
  expect(ended.map(({ run }) => run.judging.usage.requests).sort()).toEqual([0, 3]);
  expect(endpoint.batches).toHaveLength(1);
});

test("a direct run waits for the dataset's open batch, and then pays nothing", async () => {
  const { endpoint, owner, dataset, start, finish } = await setUp(3);
  endpoint.isSlow = true;
  const batched = await start();
  await step();
  const direct = await start({ batch: false });
  expect(await judgeNextBatch()).toBe(false);
  endpoint.isSlow = false;
  await finish(batched);
  while (await judgeNextBatch());
  expect(await getDataset(owner, dataset, direct)).toMatchObject({
    results: { classified: 3 },
    run: { judging: { usage: { requests: 0 } } },
  });
});

test("a pause withdraws the batch and keeps what was paid for, and deleting the dataset withdraws it too", async () => {
  const { endpoint, owner, dataset, start, finish } = await setUp(3);
  endpoint.isSlow = true;
  const id = await start();
  await step();
  await controlJudgeRun(owner, id, { action: "pause" });
  expect(await finish(id)).toMatchObject({ results: { failed: 0 }, run: { judging: { usage: { requests: 1 } } } });
  await controlJudgeRun(owner, id, { action: "resume" });
  await step();
  await deleteDataset(owner, dataset);
  expect(endpoint.batches.map(({ lines, status }) => [lines.length, status])).toEqual([
    [3, "cancelled"],
    [2, "cancelled"],
  ]);
});

test("a cap and a spent quota each stop a run with the cause, and lose nothing", async () => {
  const { endpoint, owner, start, finish } = await setUp(12);
  const most = { prompt_tokens: 1000, completion_tokens: 4096 };
  endpoint.answer = (request) => ({ body: { ...judgeEchoes(request).body, usage: most } });
  const id = await start({ cap: { prices: { input: 1, output: 10 }, maxCost: 0.2 } });
  expect(await finish(id)).toMatchObject({
    results: { classified: 4, failed: 0 },
    run: { judging: { stopped: expect.stringMatching(/cap was reached/) } },
  });
  endpoint.answer = (sent) =>
    endpoint.billed.length < 6 ? judgeEchoes(sent) : fails(429, { code: "insufficient_quota" });
  await controlJudgeRun(owner, id, { action: "resume", cap: {} });
  expect(await finish(id)).toMatchObject({
    results: { classified: 6, failed: 0 },
    run: { judging: { stopped: expect.stringMatching(/quota/) } },
  });
});

test("a batch that holds a deleted conversation is withdrawn, and the others are paid for once", async () => {
  const { endpoint, dataset, start, finish } = await setUp(6);
  endpoint.isSlow = true;
  const id = await start();
  await step();
  await db().conversation.deleteMany({ where: { datasetId: dataset, externalId: { in: ["c1", "c2"] } } });
  await step();
  expect(endpoint.batches[0].status).toBe("cancelled");
  endpoint.isSlow = false;
  expect((await finish(id)).results).toMatchObject({ classified: 4, failed: 0 });
  const tasks = endpoint.billed.map((request) => transcriptOf(request).task);
  expect(tasks.slice(1).filter((task) => ["t1", "t2"].includes(task))).toEqual([]);
  expect(new Set(tasks).size).toBe(tasks.length);
});

test.each([
  ["prose", says('I cannot tell. {"findings": []}')],
  ["an error", completion({ content: '{"findings": []}' }, "error")],
])("replies with %s clear nothing, and no batch follows the twelfth", async (_, answer) => {
  const { endpoint, start, finish } = await setUp(20);
  Object.assign(endpoint, { queueRoom: 5, answer: () => answer });
  expect(await finish(await start())).toMatchObject({
    results: { classified: 0, failed: 15 },
    run: { judging: { stopped: expect.stringMatching(/in a row/) } },
  });
  expect(endpoint.billed).toHaveLength(15);
});
