import { RUBRIC_REVISION } from "@/lib/classify/judge/rubric";
import { NOTHING_JUDGED } from "@/lib/classify/scored-by";
import { nextRound } from "@/lib/classify/taught/next-round";
import { db, sql } from "../db/client";
import { readJson } from "../db/stored";
import type { Tuning } from "../db/tuning";
import { type Claim, runTask } from "../jobs/task";
import { batchOf, nextRun } from "../runs/batches";
import { restScorerOf } from "../runs/scorers";
import { storeResults } from "../runs/store-results";
import { learn } from "../tuning/learn";
import { loadLessons } from "../tuning/lessons";
import { loadClassroom } from "../tuning/pool";
import { saveVersion } from "../tuning/versions";
import { stopJudgeRun } from "./control";
import { hasPending, hasPendingShare, isJudgesShare, pendingIds, runIs } from "./share";
import { stepJudging } from "./step";

const FOR_VECTORS_MS = 1000;

const hasLearned = sql`EXISTS (SELECT FROM "Run" taught WHERE taught.id = "Judging"."runId" AND taught.tuning ? 'learned')`;
const isBetweenRounds = sql`teach IS NOT NULL AND NOT ${hasLearned} AND ${hasPending} AND NOT ${hasPendingShare}`;
const isLeftToTuned = sql`EXISTS (
  SELECT FROM "Judging" WHERE "Judging"."runId" = "Result"."runId" AND ${hasLearned} AND NOT ${isJudgesShare})`;

/** Once the judge has read a round, chooses the next, or else tunes the classifier on all that it found. */
export function teachNextRound(signal?: AbortSignal): Promise<boolean> {
  return stepJudging({ due: isBetweenRounds, step: teach, whyGivenUp: "Learning kept stopping the worker." }, signal);
}

async function teach({ ids: [runId], leaseId }: Claim): Promise<number> {
  const judging = await db().judging.findUnique({ where: { runId }, include: { run: { include: { dataset: true } } } });
  const plan = judging && readJson("Run.tuning", judging.run.tuning);
  if (!plan) return 0;
  const { run, chosen } = judging;
  const lessons = await loadLessons(plan);
  const { pool, unread } = await loadClassroom(plan, lessons);
  if (unread.size > 0) return FOR_VECTORS_MS;

  const waiting = await db().$queryRaw<{ id: string }[]>(pendingIds(runId, sql`TRUE`));
  const all = [...new Set([...chosen, ...waiting.map(({ id }) => id)])];
  const labels = readJson("Judging.labels", judging.labels).map(({ id }) => id);
  const round = nextRound({ most: judging.teach ?? 0, labels, all, chosen, pool, lessons });
  if (round.length > 0) {
    const where = { runId, leaseId, stopped: null, teach: judging.teach };
    await db().judging.updateMany({ where, data: { chosen: [...chosen, ...round] } });
  } else if (lessons.some(({ from }) => from === "judge")) return finish(runId, run.dataset.workspaceId, plan, leaseId);
  else await stopJudgeRun(run, NOTHING_JUDGED);
  return 0;
}

/** The tuned classifier also becomes the workspace's, to score other datasets with. */
async function finish(runId: string, workspaceId: string, plan: Tuning, leaseId: string): Promise<number> {
  const outcome = await learn(plan);
  if (!outcome) return FOR_VECTORS_MS;
  await db().$transaction(async (tx) => {
    if ((await tx.judging.updateMany({ where: { runId, leaseId }, data: { attempts: 0 } })).count === 0) return;
    const { id, tuning, tuned } = await saveVersion(tx, workspaceId, outcome);
    await tx.run.updateMany({ where: { id: runId }, data: { tuning, profile: tuned, tunedVersionId: id } });
  });
  return 0;
}

/** Scores, for nothing, a few of the conversations that a judge who taught did not read. */
export async function scoreNextOfRest(signal?: AbortSignal): Promise<boolean> {
  const run = await nextRun(["judge"], () => RUBRIC_REVISION, sql`${runIs(hasLearned)} AND ${isLeftToTuned}`);
  if (!run) return false;
  const task = batchOf(run, async (batch) => {
    const score = await restScorerOf(run);
    if (score) await storeResults(run, await score([...batch.keys()], batch));
    else await stopJudgeRun(run, "An upgrade has changed the classifier that the judge taught. Start a new run.");
  });
  return runTask({ ...task, due: sql`${task.due} AND ${isLeftToTuned}` }, signal);
}
