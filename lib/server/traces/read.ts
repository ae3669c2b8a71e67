import { db, sql, type Transaction } from "../db/client";
import { type Claim, MADE_PROGRESS, runTask } from "../jobs/task";
import { lockDataset } from "../query/dataset";
import { applyPlans } from "./apply";
import { TraceLoader } from "./load";
import { type DueTrace, findDueTraces, lookAt } from "./look";
import { planConversations } from "./plan";
import { recordLooks } from "./record";
import { deleteUnusedTraces, expiryOf } from "./schedule";

const TRACES_AT_ONCE = 100;
const GAVE_UP = "Reading the trace failed again and again. The server's log has the cause.";

/** Turns the next of one dataset's settled traces into turns, and deletes those that have expired. */
export function readNextTraces(signal?: AbortSignal): Promise<boolean> {
  return runTask(
    {
      table: "TraceFeed",
      due: sql`(SELECT min("dueAt") FROM "Trace" WHERE "datasetId" = "TraceFeed".id) <= now()`,
      order: sql`"servedAt" NULLS FIRST`,
      work: readBatch,
      giveUp,
    },
    signal,
  );
}

async function readBatch(claim: Claim): Promise<void> {
  const [datasetId] = claim.ids;
  await deleteUnusedTraces(datasetId);
  const feed = await db().traceFeed.findUnique({ where: { id: datasetId }, select: { attempts: true } });
  // After two failures each trace goes alone, so that the one at fault is the one given up.
  const due = await findDueTraces(datasetId, feed && feed.attempts > 2 ? 1 : TRACES_AT_ONCE);
  const loader = new TraceLoader(datasetId);
  const looks = await lookAt(datasetId, due, loader);
  const settled = looks.filter(({ until }) => !until);
  const expired = due.filter(({ waitingSince }) => !waitingSince);
  const plans = await planConversations(datasetId, settled, expired, loader);
  await finish(claim, async (tx) => {
    const problems = await applyPlans(tx, datasetId, plans);
    for (const look of settled) look.problem ??= look.conversations.map((name) => problems.get(name)).find(Boolean);
    await recordLooks(tx, datasetId, looks);
    await deleteExpired(tx, datasetId, expired);
  });
}

async function giveUp(claim: Claim): Promise<void> {
  const [datasetId] = claim.ids;
  const [trace] = await findDueTraces(datasetId, 1);
  await finish(claim, async (tx) => {
    if (!trace) return;
    if (!trace.waitingSince) return deleteExpired(tx, datasetId, [trace]);
    // What was read of it before stays in its conversations.
    await tx.$executeRaw`
      UPDATE "Trace" SET problem = ${GAVE_UP}, "waitingSince" = NULL, "dueAt" = ${expiryOf(sql`"arrivedAt"`, true)}
      WHERE "datasetId" = ${datasetId} AND id = ${trace.id}`;
  });
}

/** Writes only if the lease still holds, and ends it. */
function finish({ ids: [id], leaseId }: Claim, write: (tx: Transaction) => Promise<void>): Promise<void> {
  return db().$transaction(async (tx) => {
    await lockDataset(tx, id);
    const data = { ...MADE_PROGRESS, leaseId: null, leaseUntil: null, servedAt: new Date() };
    const { count } = await tx.traceFeed.updateMany({ where: { id, leaseId }, data });
    if (count > 0) await write(tx);
  });
}

async function deleteExpired(tx: Transaction, datasetId: string, expired: DueTrace[]): Promise<void> {
  if (expired.length === 0) return;
  await tx.trace.deleteMany({ where: { datasetId, id: { in: expired.map(({ id }) => id) }, waitingSince: null } });
}
