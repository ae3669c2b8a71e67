import { attempt } from "@/lib/classify/attempt";
import type { Classifier } from "@/lib/classify/contract";
import { RUBRIC_REVISION } from "@/lib/classify/judge/rubric";
import { Interrupted, RunStopped } from "@/lib/llm/faults";
import type { Conversation } from "@/lib/transcript/conversation";
import { db, sql } from "../db/client";
import { DISK_FULL, isDiskFull } from "../errors";
import { runTask } from "../jobs/task";
import { batchOf, nextRun, type PreparedRun } from "../runs/batches";
import { storeResults } from "../runs/store-results";
import { hasNoOpenBatch } from "./batch-store";
import { stopJudgeRun } from "./control";
import { DatabaseFault } from "./database-fault";
import { exclusively, hasNoTwinAtWork } from "./exclusive";
import { isAnyGone } from "./gone";
import { AlreadyStopped } from "./ledger";
import { openJudge, type Stop } from "./open";
import { hasPendingShare, isJudgesShare, runIs } from "./share";
import { saveStreak } from "./streak";

const isAskedDirectly = sql`EXISTS (
  SELECT FROM "Judging" WHERE "Judging"."runId" = "Result"."runId" AND NOT batch AND ${isJudgesShare}
    AND ${hasNoOpenBatch(sql`"Judging"."runId"`, sql`"Judging"."baseUrl"`)})`;
const isReady = runIs(sql`NOT batch AND ${hasPendingShare} AND ${hasNoTwinAtWork()}`);

/** Judges a few conversations, storing each as it is done. */
export async function judgeNextBatch(signal?: AbortSignal): Promise<boolean> {
  const run = await nextRun(["judge"], () => RUBRIC_REVISION, sql`${isReady} AND ${isAskedDirectly}`);
  if (!run) return false;
  return exclusively(run.id, (isLost) => {
    const task = batchOf(run, (batch, shouldStop) => judgeAll(run, batch, () => isLost() || shouldStop()));
    return runTask({ ...task, due: sql`${task.due} AND ${isAskedDirectly}` }, signal);
  });
}

async function judgeAll(run: PreparedRun, batch: Map<string, Conversation>, shouldStop: () => boolean): Promise<void> {
  const ids = [...batch.keys()];
  const opened = await openJudge(run, async () => (await isAnyGone(ids)) || shouldStop());
  if ("stop" in opened) return stopJudgeRun(run, opened.stop);
  const { judge, streak } = opened;
  // The lease must outlast every request, or another worker would pay for the same ones.
  const settled = await Promise.allSettled([...batch].map(([id, each]) => judgeOne(run, judge, id, each)));
  const [ended] = settled.flatMap((each) => (each.status === "fulfilled" && each.value) || []);
  const reason = ended?.stop ?? streak.stop?.message;
  // A stopped run may be resumed at once, and its fresh count must not be overwritten.
  await (reason ? stopJudgeRun(run, reason) : saveStreak(run.id, streak));
  for (const each of settled) if (each.status === "rejected") throw each.reason;
  // Those that were cut short by the loss of another are not at fault, and need not wait for their lease to run out.
  if (await isAnyGone(ids))
    await db().result.updateMany({
      where: { runId: run.id, conversationId: { in: ids }, state: "pending" },
      data: { attempts: 0, leaseId: null, leaseUntil: null },
    });
}

async function judgeOne(
  run: PreparedRun,
  judge: Classifier,
  id: string,
  conversation: Conversation,
): Promise<Stop | undefined> {
  const outcome = await attempt(judge, conversation, run.profile);
  if ("cause" in outcome) {
    const { cause } = outcome;
    if (cause instanceof DatabaseFault) {
      // It stops and does not wait, since each new try would pay for a reply that cannot be kept.
      if (isDiskFull(cause)) return { stop: DISK_FULL };
      throw cause.cause;
    }
    if (cause instanceof AlreadyStopped || cause instanceof Interrupted) return undefined;
    if (cause instanceof RunStopped) return { stop: outcome.error };
  }
  await storeResults(run, [{ id, conversation, ...outcome }]);
  return undefined;
}
