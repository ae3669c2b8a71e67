import type { Profile } from "@/lib/classify/contract";
import { type ClassifierId, isFree } from "@/lib/classify/registry";
import { revisionOf } from "@/lib/classify/version";
import type { Conversation } from "@/lib/transcript/conversation";
import { loadConversations } from "../conversations/load";
import { inPortions } from "../conversations/portions";
import { db, type Sql, sql } from "../db/client";
import { readJson } from "../db/stored";
import { leaseIsFree } from "../jobs/lease";
import type { Task } from "../jobs/task";
import { loadAsAsked } from "./grown";
import { storeResults } from "./store-results";

const BATCH = 16;
/** A tuned run scores from stored vectors, so most of its time would go on claiming and storing small batches. */
const TUNED_BATCH = 64;

const pending = sql`state = 'pending'`;

export interface PreparedRun {
  id: string;
  datasetId: string;
  classifier: string;
  version: string;
  profile: Profile;
}

/** One worker at a time does a paid run, so that its concurrency is bounded and the holds on its cap are all that worker's. */
function isUnheld(runId: Sql): Sql {
  return sql`NOT EXISTS (SELECT FROM "Result" WHERE "runId" = ${runId} AND state = 'pending' AND "leaseUntil" > now())`;
}

/**
 * The run of these classifiers that has waited longest, so that datasets take turns. One begun by a later revision
 * than this worker's is left for a worker that has it. So is one whose classifier fails to load here, and that error
 * is thrown only when there is nothing else to do.
 */
export async function nextRun(
  classifiers: ClassifierId[],
  ownRevision: (classifier: string) => number | Promise<number>,
  resultCondition: Sql = sql`TRUE`,
  waits: Sql = pending,
): Promise<PreparedRun | undefined> {
  // OFFSET 0 makes it stop at a run's first waiting result, where a join would read them all. CASE keeps
  // `isUnheld`, which does read them all, to runs that have work.
  const waiting = await db().$queryRaw<Omit<PreparedRun, "profile">[]>`
    SELECT id, "datasetId", classifier, version FROM "Run" run
    WHERE version IS NOT NULL AND classifier = ANY(${classifiers})
      AND CASE WHEN EXISTS (SELECT FROM "Result" WHERE "runId" = run.id AND ${waits} AND ${leaseIsFree} AND ${resultCondition} OFFSET 0)
        THEN classifier = ANY(${classifiers.filter(isFree)}::text[]) OR ${isUnheld(sql`run.id`)} END
    ORDER BY "servedAt" NULLS FIRST`;
  const faults = new Map<string, unknown>();
  for (const run of waiting) {
    if (faults.has(run.classifier)) continue;
    try {
      if (revisionOf(run.version) > (await ownRevision(run.classifier))) continue;
    } catch (error) {
      faults.set(run.classifier, error);
      continue;
    }
    const [served] = await db().$queryRaw<{ profile: unknown }[]>`
      UPDATE "Run" SET "servedAt" = now() WHERE id = ${run.id} RETURNING profile`;
    if (served) return { ...run, profile: readJson("Run.profile", served.profile) ?? {} };
  }
  if (faults.size > 0) throw faults.values().next().value;
  return undefined;
}

/** The task of scoring a few of a run's waiting conversations. */
export function batchOf(
  run: PreparedRun,
  score: (batch: Map<string, Conversation>, shouldStop: () => boolean) => Promise<void>,
): Task {
  return {
    table: "Result",
    key: "conversationId",
    scope: sql`"runId" = ${run.id}`,
    size: run.classifier === "tuned" ? TUNED_BATCH : BATCH,
    shownOn: { table: "Run", id: run.id },
    ...(isFree(run.classifier)
      ? { due: pending }
      : {
          due: sql`${pending} AND ${isUnheld(sql`${run.id}`)}`,
          lock: sql`SELECT FROM "Run" WHERE id = ${run.id} FOR NO KEY UPDATE`,
        }),
    work: async ({ ids, shouldStop }) => {
      for await (const portion of inPortions(ids)) {
        const loaded = isFree(run.classifier) ? loadConversations(portion) : loadAsAsked(run.id, portion);
        await score(await loaded, shouldStop);
        if (shouldStop()) return;
      }
    },
    giveUp: ({ ids: [id] }) => storeResults(run, [{ id, error: "It kept stopping the worker." }]),
  };
}
