import { attempt } from "@/lib/classify/attempt";
import type { Classifier } from "@/lib/classify/contract";
import { createJudge } from "@/lib/classify/judge";
import { errorMessage } from "@/lib/error-message";
import { BatchClient, BatchLost, pollDelay } from "@/lib/llm/batch/client";
import type { OpenBatch } from "@/lib/llm/batch/state";
import { NO_HISTORY } from "@/lib/llm/batch/state";
import { CANCELLED, NO_USAGE } from "@/lib/llm/budget";
import { Deferred, RunStopped } from "@/lib/llm/faults";
import { FailureStreak } from "@/lib/llm/streak";
import { storable } from "@/lib/storable";
import { inPortions } from "../conversations/portions";
import { db, sql } from "../db/client";
import { readJson } from "../db/stored";
import type { Claim } from "../jobs/task";
import { loadAsAsked } from "../runs/grown";
import { type Outcome, storeResults } from "../runs/store-results";
import { batchStore, hasNoOpenBatch } from "./batch-store";
import { stopJudgeRun } from "./control";
import { DatabaseFault, guarded } from "./database-fault";
import { hasNoTwinAtWork } from "./exclusive";
import { isAnyGone } from "./gone";
import { replyCache } from "./replies";
import { endpointOfRun, RUBRIC_CHANGED, readSavedJudge } from "./settings";
import { hasPendingShare, isJudgesShare, pendingIds } from "./share";
import { AFTER_STOP_MS, stepJudging } from "./step";
import { saveStreak } from "./streak";

const LOADED_AT_ONCE = 16;

const due = sql`batch AND ("openBatch" IS NOT NULL
  OR (${hasPendingShare} AND ${hasNoOpenBatch(sql`"Judging"."runId"`, sql`"Judging"."baseUrl"`)}
    AND ${hasNoTwinAtWork(sql`theirs."datasetId" = ours."datasetId"`)}))`;

/** Takes one step of a run that uses the Batch API: looks at its open batch, or stores what came and sends the next. */
export function advanceNextBatch(signal?: AbortSignal): Promise<boolean> {
  return stepJudging({ due, step: advance, whyGivenUp: "Its batch kept stopping the worker." }, signal);
}

async function advance({ ids: [runId], leaseId, shouldStop }: Claim): Promise<number> {
  const judging = await db().judging.findUnique({ where: { runId }, include: { run: true } });
  if (!judging) return 0;
  const { run, stopped } = judging;
  const open = readJson("Judging.openBatch", judging.openBatch);
  const history = readJson("Judging.batchHistory", judging.batchHistory) ?? NO_HISTORY;
  const store = batchStore(run, leaseId);
  const saved = await readSavedJudge();
  const { get, set } = replyCache(run.datasetId);
  const replies = { get: guarded(get), set: guarded(set) };
  try {
    const client = new BatchClient(endpointOfRun(judging, saved), store, replies, history);
    const judge = createJudge(client, readJson("Judging.labels", judging.labels), replies);
    if (open) {
      const isUnwanted = stopped !== null || (await isAnyGone(open.conversationIds ?? []));
      const waitMs = await follow(runId, client, open, isUnwanted);
      if (waitMs !== undefined) return waitMs;
    }
    if (judge.version !== run.version) throw new RunStopped(RUBRIC_CHANGED);
    const streak = new FailureStreak(judging.failuresInARow, judging.lastFailure);
    const deferred = await storeAnswered(run, judge, streak, () => client.isFull || shouldStop());
    if (client.stopped) throw client.stopped;
    if (client.waiting.length === 0 || shouldStop() || (await isAnyGone(deferred))) return 0;
    if (streak.stop) throw streak.stop;
    const sent = await client.submit(deferred);
    return sent ? pollDelay(sent) : 0;
  } catch (error) {
    if (error instanceof DatabaseFault) throw error.cause;
    if (!(error instanceof RunStopped)) throw error;
    if (open && error instanceof BatchLost && stopped === CANCELLED) await store.close(open, history, NO_USAGE);
    await stopJudgeRun(run, errorMessage(error));
    return AFTER_STOP_MS;
  }
}

/** How long to wait, unless the batch has ended. One that is unwanted is withdrawn, and what it had done by then is kept. */
async function follow(runId: string, client: BatchClient, batch: OpenBatch, isUnwanted: boolean) {
  const standing = await client.follow(batch, isUnwanted);
  if (standing === "ended") return undefined;
  await db().judging.updateMany({ where: { runId }, data: { batchState: storable(standing.state) } });
  return pollDelay(batch);
}

/** Asking about the others is what gathers their requests for the next batch. Returns their ids. */
async function storeAnswered(
  run: { id: string; datasetId: string },
  judge: Classifier,
  streak: FailureStreak,
  isEnough: () => boolean,
): Promise<string[]> {
  const deferred: string[] = [];
  const pending = await db().$queryRaw<{ id: string }[]>(pendingIds(run.id, isJudgesShare));
  const waiting = pending.map(({ id }) => id);
  for await (const ids of inPortions(waiting, LOADED_AT_ONCE)) {
    if (isEnough()) break;
    const outcomes: Outcome[] = [];
    for (const [id, conversation] of await loadAsAsked(run.id, ids)) {
      const outcome = await attempt(judge, conversation, {});
      const cause = "cause" in outcome && outcome.cause;
      if (cause instanceof DatabaseFault) throw cause;
      if (cause instanceof Deferred) deferred.push(id);
      else if (!(cause instanceof RunStopped)) outcomes.push({ id, conversation, ...outcome });
    }
    if (outcomes.length === 0) continue;
    await storeResults(run, outcomes);
    for (const outcome of outcomes) streak.note("error" in outcome ? outcome.error : null);
    await saveStreak(run.id, streak);
  }
  return deferred;
}
