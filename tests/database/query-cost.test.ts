import { range } from "d3-array";
import { expect, onTestFinished, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { judgeRunSchema } from "@/lib/api/routes/judge";
import { HOUR_MS } from "@/lib/duration";
import { listConversations } from "@/lib/server/conversations/list";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { purgeNextDataset } from "@/lib/server/datasets/purge";
import { db } from "@/lib/server/db/client";
import { newId } from "@/lib/server/ids";
import { startJudgeRun } from "@/lib/server/judge/control";
import { scoreNextOfRest, teachNextRound } from "@/lib/server/judge/teach";
import { judgeNextBatch } from "@/lib/server/judge/work";
import { countGrown, findExamples } from "@/lib/server/monitors/counts";
import { findScope } from "@/lib/server/query/dataset";
import { countHidden, listHidden } from "@/lib/server/query/visibility";
import { listDisputes } from "@/lib/server/verdicts/disputes";
import { triageBatch } from "@/lib/server/verdicts/triage";
import { startEndpoint } from "../support/endpoint";
import { startAudit } from "./audit-support";
import { setDefaultModel } from "./default-model";
import { mostRowsIn } from "./plans";
import { datasetFlagged, newMember, newOwner } from "./workspace";

const SIZE = 2000;
const NOW = Date.parse("2026-03-31T00:00:00Z");

/** A conversation an hour until `NOW`, and every fifth is flagged. */
async function largeDataset() {
  const owner = await newOwner();
  const talks = range(SIZE).map((place) => ({
    id: `c${place}`,
    turns: range(5).map((turn) => ({
      speaker: "a",
      content: `Offer ${place}, part ${turn}.`,
      time: new Date(NOW - place * HOUR_MS).toISOString(),
      labels: place % 5 || turn > 0 ? [] : ["echoing"],
    })),
  }));
  const { datasetId, runId } = await findScope(owner, await datasetFlagged(owner, talks));
  onTestFinished(async () => {
    await deleteDataset(owner, datasetId);
    while (await purgeNextDataset());
  });
  await analyse();
  return { owner, datasetId, runId };
}

const analyse = () => db().$executeRaw`ANALYZE "Conversation", "Result", "Flag", "Verdict", "AuditItem", "Experiment"`;

test("a monitor reads only the conversations in its window", async () => {
  const { datasetId, runId } = await largeDataset();
  const watched = { datasetId, runId, label: "echoing", now: NOW, keptMs: Infinity };
  const from = NOW - 200 * HOUR_MS;
  expect(await mostRowsIn(() => countGrown(watched, from, HOUR_MS, 50))).toBeLessThan(5 * SIZE);
  expect(await mostRowsIn(() => findExamples(watched, from))).toBeLessThan(5 * SIZE);
});

test("what an audit hides is found once, and each replay is read once", async () => {
  const { owner, datasetId } = await largeDataset();
  const reviewer = await newMember(owner.workspaceId, "reviewer");
  await startAudit(owner, datasetId, [reviewer], { size: 100 });
  await analyse();
  expect(await mostRowsIn(() => listHidden(null, [datasetId]))).toBeLessThan(5 * SIZE);

  const replays = await datasetFlagged(
    owner,
    (await listHidden(reviewer, [datasetId])).flatMap((id) =>
      range(3).map((repeat) => ({
        metadata: { replay_of: id },
        turns: [{ speaker: "a", content: `${id} ${repeat}` }],
      })),
    ),
  );
  await db().experiment.create({
    data: { id: newId(), datasetId: replays, kind: "replay", design: { datasetId }, author: "A", cap: {}, usage: {} },
  });
  onTestFinished(() => db().experiment.deleteMany({ where: { datasetId: replays } }));
  await analyse();
  expect(await countHidden(reviewer, [replays])).toBe(300);
  expect(await mostRowsIn(() => countHidden(reviewer, [datasetId]))).toBeLessThan(5 * SIZE);
});

test("with more verdicts than fit in memory, they are not read again for each flag", async () => {
  const { owner, datasetId } = await largeDataset();
  const other = await newMember(owner.workspaceId, "reviewer");
  const verdicts = await db().$executeRaw`
    INSERT INTO "Verdict" ("conversationId", "turnIndex", label, "userId", value)
    SELECT c.id, turn, 'echoing', "userId", value::"VerdictValue"
    FROM (SELECT id FROM "Conversation" WHERE "datasetId" = ${datasetId} ORDER BY position LIMIT 800) c,
      generate_series(0, 4) turn, (VALUES (${owner.userId}, 'yes'), (${other.userId}, 'no')) said("userId", value)`;
  await analyse();
  const listed = (status) => () => listConversations(owner, datasetId, conversationQuerySchema.parse({ status }));
  expect(await mostRowsIn(listed("disputed"))).toBeLessThan(10 * verdicts);
  expect(await mostRowsIn(listed("added"))).toBeLessThan(10 * verdicts);
  expect(await mostRowsIn(() => triageBatch(owner, datasetId, { order: "score" }))).toBeLessThan(10 * verdicts);
  // Looser, since the planner may read all the users for each conversation while they are few.
  expect(await mostRowsIn(() => listDisputes(owner, datasetId, { show: "open", page: 1 }))).toBeLessThan(
    100 * verdicts,
  );
});

test("once a judge has read its share, looking for work does not read all that waits", async () => {
  const { owner, datasetId } = await largeDataset();
  const endpoint = await startEndpoint();
  setDefaultModel(endpoint);
  const { id: runId } = await startJudgeRun(owner, datasetId, judgeRunSchema.parse({ teach: 20 }));
  const share = await db().result.findMany({ where: { runId }, take: 20 });
  const chosen = share.map(({ conversationId }) => conversationId);
  await db().judging.update({ where: { runId }, data: { chosen } });
  await db().result.updateMany({ where: { runId, conversationId: { in: chosen } }, data: { state: "failed" } });
  await analyse();
  expect(await mostRowsIn(scoreNextOfRest)).toBeLessThan(SIZE / 10);
  await db().$executeRaw`UPDATE "Run" SET tuning = tuning || '{"learned": {}}' WHERE id = ${runId}`;
  for (const job of [judgeNextBatch, teachNextRound]) expect(await mostRowsIn(job), job.name).toBeLessThan(SIZE / 10);
});
