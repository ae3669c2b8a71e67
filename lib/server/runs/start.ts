import type { z } from "zod";
import type { runRequestSchema } from "@/lib/api/routes/runs";
import { DEFAULT_CLASSIFIER, FREE_CLASSIFIERS } from "@/lib/classify/registry";
import type { Actor } from "../access/actor";
import { db, type Prisma, type Transaction } from "../db/client";
import { newId } from "../ids";
import { findDataset, lockDataset } from "../query/dataset";
import { planTuning } from "../tuning/plan";
import { findVersion, setupOf } from "../tuning/versions";

/** Matches the runs that Turnwise starts, extends and drops by itself. A classifier that it does not know may cost money. */
export const UNPAID = { classifier: { in: FREE_CLASSIFIERS } };

type RunRequest = z.infer<typeof runRequestSchema>;

/** A new run's columns. Without a `version`, it waits for a worker to prepare it. */
export type Setup = Omit<Prisma.RunCreateManyInput, "id" | "datasetId">;

/** Classifies whole datasets again, with one fresh profile drawn from them all. Earlier runs are kept. */
export async function startRuns(actor: Actor, request: RunRequest) {
  const { datasetIds } = request;
  for (const id of datasetIds) await findDataset(actor, id, "editor");
  const setup = { ...(await chooseSetup(actor, request)), profileGroup: newId() };
  const runs = await db().$transaction(async (tx) => {
    const added = [];
    // In one order, so that two callers cannot deadlock.
    for (const datasetId of datasetIds.toSorted()) added.push({ id: await addRun(tx, datasetId, setup), datasetId });
    return added;
  });
  return runs;
}

async function chooseSetup(actor: Actor, { datasetIds, classifier, name, tuned }: RunRequest): Promise<Setup> {
  if (classifier !== "tuned") return { classifier };
  if (tuned) return setupOf(await findVersion(actor, tuned.id, tuned.version));
  return { classifier, tuning: await planTuning(actor, datasetIds, name) };
}

/** Makes a run the dataset's current one, with every conversation waiting for it. */
export async function addRun(
  tx: Transaction,
  datasetId: string,
  setup: Setup = { classifier: DEFAULT_CLASSIFIER },
): Promise<string> {
  await lockDataset(tx, datasetId);
  await dropPendingResults(tx, datasetId);
  const { id } = await tx.run.create({ data: { ...setup, id: newId(), datasetId }, select: { id: true } });
  await tx.dataset.update({ where: { id: datasetId }, data: { currentRunId: id } });
  await addPendingResults(tx, { id, datasetId });
  return id;
}

export async function dropPendingResults(tx: Transaction, datasetId: string): Promise<void> {
  await tx.result.deleteMany({ where: { run: { datasetId, ...UNPAID }, state: "pending" } });
  await tx.result.updateMany({ where: { run: { datasetId }, queuedAt: { not: null } }, data: { queuedAt: null } });
}

/** Gives the run each conversation that it lacks. In order of fingerprint, so that any part of a run is a random sample. */
export async function addPendingResults(
  tx: Transaction,
  run: { id: string; datasetId: string },
  limit?: number,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Result" ("runId", "conversationId")
    SELECT ${run.id}, id FROM "Conversation" WHERE "datasetId" = ${run.datasetId} ORDER BY fingerprint LIMIT ${limit ?? null}
    ON CONFLICT DO NOTHING`;
}

/** The run that scores new files. */
export async function runForNewFiles(tx: Transaction, datasetId: string, currentRunId: string | null): Promise<string> {
  return (await standingRunId(tx, datasetId, currentRunId)) ?? addRun(tx, datasetId);
}

/** Scores a dataset again with the classifier that scores its new files. A tuned one stays as it was. */
export async function repeatRun(tx: Transaction, datasetId: string, currentRunId: string | null): Promise<void> {
  const id = await standingRunId(tx, datasetId, currentRunId);
  if (!id) return;
  const { classifier, version, profile, thresholds, tuning, tunedVersionId } = await tx.run.findUniqueOrThrow({
    where: { id },
  });
  const tuned = tuning && { tuning, version, profile: profile ?? undefined, thresholds: thresholds ?? undefined };
  await addRun(tx, datasetId, { classifier, tunedVersionId, ...(tuned || {}) });
}

/** The main run, or else the latest. Never a paid one: nothing is sent anywhere until someone asks. */
export async function standingRunId(tx: Transaction, datasetId: string, currentRunId: string | null) {
  const runs = await tx.run.findMany({
    where: { datasetId, ...UNPAID },
    orderBy: { createdAt: "desc" },
    select: { id: true },
  });
  return (runs.find(({ id }) => id === currentRunId) ?? runs[0])?.id;
}
