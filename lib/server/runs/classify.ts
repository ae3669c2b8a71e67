import { setImmediate as yieldToTimers } from "node:timers/promises";
import { FREE_CLASSIFIERS } from "@/lib/classify/registry";
import { loadClassifier } from "@/lib/classify/registry/load";
import { revisionOf } from "@/lib/classify/version";
import { db, sql, type Transaction } from "../db/client";
import type { Tuning } from "../db/tuning";
import { runTask, type Task } from "../jobs/task";
import { BIN, lockDataset } from "../query/dataset";
import { continuing } from "../tuning/plan";
import { batchOf, nextRun, type PreparedRun } from "./batches";
import { withEarlierScores } from "./grown";
import { giveWayToLive } from "./live-pace";
import { scorerOf } from "./scorers";
import { addRun } from "./start";
import { storeResults } from "./store-results";
import { failWaiting, isQueued, WAITING } from "./waiting";

const CANNOT_RELEARN =
  "This classifier was tuned on another version of the built-in one, and the datasets that taught it have been deleted. Teach it again, or classify again with the built-in one.";

const isFromFile = sql`state = 'pending' AND "queuedAt" IS NULL`;

/** More than of a file, since each has only a few turns to read. */
const LIVE_BATCH = 32;

/** Classifies a few conversations with a classifier that costs nothing. */
export function classifyNextBatch(signal?: AbortSignal): Promise<boolean> {
  return classifySome({ due: isFromFile }, giveWayToLive, signal);
}

/** The same for turns that came live or later, those that have waited longest first. */
export function classifyNextLive(signal?: AbortSignal): Promise<boolean> {
  return classifySome({ due: isQueued, order: sql`"queuedAt"`, size: LIVE_BATCH }, async () => {}, signal);
}

async function classifySome(
  rows: Pick<Task, "due" | "order" | "size">,
  giveWay: () => Promise<unknown>,
  signal?: AbortSignal,
): Promise<boolean> {
  const run = await nextRun(FREE_CLASSIFIERS, ownRevision, sql`TRUE`, rows.due);
  if (!run) return false;
  const score = await scorerOf(run);
  if (!score) {
    await replaceOutdatedRun(run);
    return true;
  }
  const task = batchOf(run, async (batch, shouldStop) => {
    const outcomes = await score([...batch.keys()], untilStopped(batch, shouldStop, giveWay));
    await storeResults(run, await withEarlierScores(run.id, outcomes));
  });
  return runTask({ ...task, ...rows }, signal);
}

/** A tuned classifier has the revision of the built-in ones, and the fast one is the quicker to load. */
async function ownRevision(classifier: string): Promise<number> {
  return revisionOf((await loadClassifier(classifier === "tuned" ? "builtin-fast" : classifier)).version);
}

async function* untilStopped<Item>(
  items: Iterable<Item>,
  shouldStop: () => boolean,
  giveWay: () => Promise<unknown>,
): AsyncGenerator<Item> {
  for (const item of items) {
    if (shouldStop()) return;
    yield item;
    await yieldToTimers();
    await giveWay();
  }
}

/**
 * After an upgrade the old classifier is gone, so the whole dataset is scored with the new one. A tuned one first learns
 * again from the same datasets.
 */
async function replaceOutdatedRun({ id, datasetId, classifier }: PreparedRun): Promise<void> {
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    // Another worker may have replaced it already.
    if (!(await tx.result.findFirst({ where: { runId: id, ...WAITING } }))) return;
    const earlier = continuing(await tx.run.findUniqueOrThrow({ where: { id }, omit: { profile: true } }));
    if (earlier && (await hasLostItsLessons(tx, earlier))) await failWaiting(tx, id, CANNOT_RELEARN);
    else await addRun(tx, datasetId, { classifier, tuning: earlier ? { ...earlier, learned: undefined } : undefined });
  });
}

async function hasLostItsLessons(tx: Transaction, { datasetIds }: Tuning): Promise<boolean> {
  return (
    datasetIds.length > 0 &&
    (await tx.dataset.count({ where: { id: { in: datasetIds }, workspaceId: { not: BIN } } })) === 0
  );
}
