import type { z } from "zod";
import type { judgeRunSchema, runActionSchema } from "@/lib/api/routes/judge";
import { describeJudge } from "@/lib/classify/judge";
import { NOTHING_JUDGED } from "@/lib/classify/scored-by";
import { clip } from "@/lib/display";
import { CANCELLED, NO_USAGE } from "@/lib/llm/budget";
import { storable } from "@/lib/storable";
import type { Actor } from "../access/actor";
import { requireRole } from "../access/actor";
import { db, Prisma } from "../db/client";
import { notFound, ServiceError } from "../errors";
import { newId } from "../ids";
import { requireOfferedLabels } from "../labels/list";
import { findDataset, lockDataset } from "../query/dataset";
import { addPendingResults } from "../runs/start";
import { planTuning } from "../tuning/plan";
import { requireEndpoint } from "./settings";

/** The run is added beside the one that the dataset shows, and does not replace it. */
export async function startJudgeRun(
  actor: Actor,
  datasetId: string,
  { labels: ids, cap, limit, teach, batch }: z.infer<typeof judgeRunSchema>,
) {
  const { name } = await findDataset(actor, datasetId, "editor");
  const labels = await requireOfferedLabels(actor, ids);
  const { baseUrl, model } = await requireEndpoint();
  const { id: classifier, version, thresholds } = describeJudge(model, labels);
  const judging = { baseUrl, model, labels, cap, teach, batch, usage: NO_USAGE };
  const id = newId();
  const tuning = teach
    ? await planTeaching(actor, { id, datasetId }, `${clip(name, 50)}, taught by ${clip(model, 30)}`)
    : undefined;
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    await tx.run.create({
      data: { id, datasetId, classifier, version, thresholds, profile: {}, tuning, judging: { create: judging } },
    });
    await addPendingResults(tx, { id, datasetId }, limit);
  });
  return { id, datasetId };
}

/** It learns from this run and this dataset's verdicts alone, whatever taught an earlier version of the same name. */
async function planTeaching(actor: Actor, { id, datasetId }: { id: string; datasetId: string }, name: string) {
  const plan = await planTuning(actor, [datasetId], name);
  return { ...plan, datasetIds: [datasetId], judgeRunIds: [id], thresholds: {} };
}

/** Resuming judges all that is left: what was not reached, what failed, and files added since. */
export async function controlJudgeRun(
  actor: Actor,
  runId: string,
  { action, cap }: z.infer<typeof runActionSchema>,
): Promise<void> {
  const run = await db().run.findFirst({
    where: { id: runId, dataset: { workspaceId: actor.workspaceId } },
    include: { judging: true },
  });
  if (!run?.judging) throw notFound("judge run");
  requireRole(actor, "editor");
  if (run.judging.stopped === CANCELLED)
    throw new ServiceError("conflict", "This run was cancelled. A new one reuses its replies.");
  if (action === "finish") return finishTeaching(run);
  if (action !== "resume") return stopJudgeRun(run, action === "pause" ? `Paused by ${actor.name}.` : CANCELLED);
  await db().$transaction(async (tx) => {
    await lockDataset(tx, run.datasetId);
    await tx.judging.update({
      where: { runId },
      data: { stopped: null, cap, batchHistory: Prisma.DbNull, dueAt: null, failuresInARow: 0 },
    });
    await tx.result.deleteMany({ where: { runId, state: "failed" } });
    await addPendingResults(tx, run);
  });
}

/** Takes back what the judge was still to read, so that the classifier learns now and scores that too. */
async function finishTeaching(run: { id: string; datasetId: string }): Promise<void> {
  const where = { runId: run.id };
  await db().$transaction(async (tx) => {
    await lockDataset(tx, run.datasetId);
    const { teach, stopped, chosen } = await tx.judging.findUniqueOrThrow({ where });
    if (!teach || !stopped)
      throw new ServiceError("conflict", "Only a stopped run in which the judge teaches can be finished early.");
    const results = await tx.result.findMany({
      where: { ...where, conversationId: { in: chosen } },
      select: { conversationId: true, state: true },
    });
    if (!results.some(({ state }) => state === "classified")) throw new ServiceError("conflict", NOTHING_JUDGED);
    const read = results.map(({ conversationId }) => conversationId);
    await tx.judging.update({ where, data: { stopped: null, teach: read.length, chosen: read } });
    await addPendingResults(tx, run);
  });
}

/** What it has not reached then counts as not classified. The first reason stands, unless it is now cancelled. */
export async function stopJudgeRun(
  { id: runId, datasetId }: { id: string; datasetId: string },
  reason: string,
): Promise<void> {
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    await tx.judging.updateMany({
      where: { runId, stopped: reason === CANCELLED ? undefined : null },
      data: { stopped: storable(reason), dueAt: null },
    });
    await tx.result.deleteMany({ where: { runId, state: "pending" } });
  });
}
