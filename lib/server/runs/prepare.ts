import { FREE_CLASSIFIERS } from "@/lib/classify/registry";
import { loadClassifier } from "@/lib/classify/registry/load";
import { SAMPLE_CONVERSATIONS, SAMPLE_TURNS, toSampled } from "@/lib/classify/sample";
import { errorMessage } from "@/lib/error-message";
import { loadConversations } from "../conversations/load";
import { inPortions } from "../conversations/portions";
import { db, type Prisma, type Sql, sql } from "../db/client";
import { readJson } from "../db/stored";
import type { Tuning } from "../db/tuning";
import { isDiskFull } from "../errors";
import { MADE_PROGRESS, runTask } from "../jobs/task";
import { ACTIVE_STATES } from "../query/import-states";
import { learn } from "../tuning/learn";
import { saveVersion, setupOf } from "../tuning/versions";
import { failWaiting, isQueued } from "./waiting";

const LOADED_AT_ONCE = 16;

// A run waits for files that are still arriving, so that its profile is drawn from all of them. A tuned one also waits
// for the vectors that it has requested.
const due = sql`
  version IS NULL AND classifier = ANY(${FREE_CLASSIFIERS})
  AND EXISTS (SELECT FROM "Result" WHERE "runId" = "Run".id AND state = 'pending' OFFSET 0)
  AND NOT EXISTS (SELECT FROM "Import" WHERE "datasetId" = "Run"."datasetId" AND state::text = ANY(${ACTIVE_STATES}))
  AND (tuning IS NULL OR NOT EXISTS (
    SELECT FROM "Vectors" v WHERE space IS NULL
      AND tuning -> 'datasetIds' ? (SELECT "datasetId" FROM "Conversation" WHERE id = v."conversationId")))`;

/** Fixes one new run's version, profile and thresholds. */
export function prepareNextRun(): Promise<boolean> {
  return prepareNext(due);
}

/** So that a dataset's first live turns wait for no batch of a file. A run that must first learn is too slow for this. */
export function prepareNextLiveRun(): Promise<boolean> {
  return prepareNext(
    sql`${due} AND tuning IS NULL AND EXISTS (SELECT FROM "Result" WHERE "runId" = "Run".id AND ${isQueued} OFFSET 0)`,
  );
}

function prepareNext(condition: Sql): Promise<boolean> {
  return runTask({
    table: "Run",
    due: condition,
    order: sql`"createdAt"`,
    work: ({ ids: [id] }) => prepareRun(id),
    giveUp: ({ ids: [id] }) => failRun(id, "Preparing the classifier kept stopping the worker."),
  });
}

async function prepareRun(id: string): Promise<void> {
  const run = await db().run.findUnique({ where: { id }, include: { dataset: { select: { workspaceId: true } } } });
  if (!run) return;
  const together = run.profileGroup ? { profileGroup: run.profileGroup } : { id };
  const plan = readJson("Run.tuning", run.tuning);
  if (plan) return prepareTunedRun(id, together, run.dataset.workspaceId, plan);
  const sample = await sampleOf(together);
  const setup = await setUp(run.classifier, sample).catch((error) => failRun(id, errorMessage(error)));
  if (setup) await db().run.updateMany({ where: { ...together, version: null }, data: { ...setup, ...MADE_PROGRESS } });
}

/** Learns once for all the runs that were started together, and saves that as a version of their classifier. */
async function prepareTunedRun(id: string, together: Prisma.RunWhereInput, workspaceId: string, plan: Tuning) {
  const outcome = await learn(plan).catch((error) =>
    isDiskFull(error) ? Promise.reject(error) : failRun(id, errorMessage(error)),
  );
  if (!outcome) {
    // Waiting for vectors is no failure, so the attempt is given back.
    await db().$executeRaw`UPDATE "Run" SET attempts = 0, "leaseUntil" = now() + interval '1 second' WHERE id = ${id}`;
    return;
  }
  await db().$transaction(async (tx) => {
    // It locks the runs, so that a second worker finds them prepared and saves no second version.
    const waiting = { ...together, version: null };
    if ((await tx.run.updateMany({ where: waiting, data: MADE_PROGRESS })).count === 0) return;
    await tx.run.updateMany({ where: waiting, data: setupOf(await saveVersion(tx, workspaceId, outcome)) });
  });
}

async function setUp(classifierId: string, sample: Awaited<ReturnType<typeof sampleOf>>) {
  const classifier = await loadClassifier(classifierId);
  const profile = (await classifier.prepare(sample)) as Prisma.InputJsonObject;
  return { classifier: classifier.id, version: classifier.version, thresholds: classifier.thresholds, profile };
}

async function sampleOf(runs: Prisma.RunWhereInput) {
  const drawn = await db().conversation.findMany({
    where: { dataset: { runs: { some: runs } } },
    orderBy: { fingerprint: "asc" },
    take: SAMPLE_CONVERSATIONS,
    select: { id: true },
  });
  const sample = [];
  const drawnIds = drawn.map(({ id }) => id);
  for await (const ids of inPortions(drawnIds, LOADED_AT_ONCE)) {
    const loaded = await loadConversations(ids, SAMPLE_TURNS);
    sample.push(...ids.flatMap((id) => loaded.get(id) ?? []).map(toSampled));
  }
  return sample;
}

async function failRun(runId: string, reason: string): Promise<undefined> {
  await db().$transaction((tx) => failWaiting(tx, runId, reason));
}
