import { systemActor } from "../access/actor";
import { tallyExpired } from "../audits/expired";
import { db, sql, type Transaction } from "../db/client";
import { fromIndex } from "../db/from-index";
import { expire } from "../imports/expire";
import { lockDataset } from "../query/dataset";
import { ACTIVE_STATES } from "../query/import-states";
import { forgetTraces } from "../traces/forget";
import { isOlderThan, isSpared } from "./expiry";

const MOST_CONVERSATIONS = 100;
const MOST_TURNS = 5000;
const REST = sql`interval '10 minutes'`;
/** For a conversation that comes already old, so that it is not cut in two while it is still being sent. */
const GRACE = sql`interval '1 hour'`;

export const isSweepDue = sql`"keepDays" IS NOT NULL AND coalesce("sweptAt" < now() - ${REST}, TRUE)`;

/** Deletes a few conversations that have outlived their dataset's `keepDays`. It needs no lease: a batch is one transaction. */
export async function sweepNextDataset(): Promise<boolean> {
  const [due] = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM "Dataset" WHERE ${isSweepDue}
      AND NOT EXISTS (SELECT FROM "Import" WHERE "datasetId" = "Dataset".id AND state = 'importing')
    ORDER BY random() LIMIT 1`;
  if (!due) return false;
  await db().$transaction((tx) => sweep(tx, due.id));
  return true;
}

async function sweep(tx: Transaction, datasetId: string): Promise<void> {
  await lockDataset(tx, datasetId);
  const dataset = await tx.dataset.findUnique({ where: { id: datasetId } });
  if (!dataset?.keepDays) return;
  const arrival = sql`greatest(c."grownAt", c."arrivedAt")`;
  const isBeingRead = sql`SELECT id FROM "Import" WHERE "datasetId" = ${datasetId} AND state::text = ANY(${ACTIVE_STATES})`;
  const isExpired = sql`${isOlderThan(dataset.keepDays)} AND NOT ${isSpared}
    AND ${arrival} <= greatest(${dataset.keepSince}::timestamptz, now() - ${GRACE})
    AND c."importId" NOT IN (${isBeingRead})
    AND NOT EXISTS (SELECT FROM "Repeat" WHERE "conversationId" = c.id AND "importId" IN (${isBeingRead}))`;
  const oldest = await tx.$queryRaw<{ id: string; turnCount: number }[]>`
    SELECT id, "turnCount" FROM "Conversation" c WHERE "datasetId" = ${datasetId} AND ${isExpired}
    ORDER BY "startedAt" LIMIT ${fromIndex(MOST_CONVERSATIONS)}`;
  if (oldest.length === 0) {
    await tx.$executeRaw`UPDATE "Dataset" SET "sweptAt" = now() WHERE id = ${datasetId}`;
    return;
  }
  const batch: string[] = [];
  let turns = 0;
  for (const { id, turnCount } of oldest) {
    if (turns >= MOST_TURNS) break;
    batch.push(id);
    turns += turnCount;
  }
  // A verdict that is being given holds its turn, so after this lock the second look sees it.
  await tx.$executeRaw`SELECT FROM "Turn" WHERE "conversationId" = ANY(${batch}::text[]) FOR UPDATE`;
  const going = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Conversation" c WHERE id = ANY(${batch}::text[]) AND NOT ${isSpared}`;
  const ids = going.map(({ id }) => id);
  await tallyExpired(tx, systemActor(dataset.workspaceId), datasetId, ids);
  await forgetTraces(tx, datasetId, ids);
  await expire(tx, datasetId, ids);
}
