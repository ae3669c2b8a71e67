import { db, type Sql, sql } from "../db/client";
import { newId } from "../ids";
import { leaseEnd, updateHeld, whileHolding } from "../jobs/lease";

const JUDGING_LOCK = 170_016;

/** Taken while a `Judging` is claimed, so that two workers cannot both find the other's run idle. */
export const claimLock = sql`SELECT pg_advisory_xact_lock(${JUDGING_LOCK})`;

/**
 * Over a `Judging`: no worker holds it, or a run that would send the same requests and shares its cache. `among` is a
 * further condition on the runs `ours` and `theirs`.
 */
export function hasNoTwinAtWork(among: Sql = sql`TRUE`): Sql {
  return sql`NOT EXISTS (
    SELECT FROM "Judging" twin
      JOIN "Run" theirs ON theirs.id = twin."runId" JOIN "Dataset" their_set ON their_set.id = theirs."datasetId"
      JOIN "Run" ours ON ours.id = "Judging"."runId" JOIN "Dataset" our_set ON our_set.id = ours."datasetId"
    WHERE twin."leaseUntil" > now() AND twin."baseUrl" = "Judging"."baseUrl" AND theirs.version = ours.version
      AND their_set."workspaceId" = our_set."workspaceId" AND ${among})`;
}

/**
 * Does the work unless another worker may be paying for the same replies. The lease is on the run itself, because
 * pausing deletes the waiting results, and their leases with them, while their requests are still under way.
 */
export async function exclusively(runId: string, work: (isLost: () => boolean) => Promise<boolean>): Promise<boolean> {
  const leaseId = newId();
  const [, claimed] = await db().$transaction([
    db().$executeRaw(claimLock),
    db().$executeRaw`
      UPDATE "Judging" SET "leaseId" = ${leaseId}, "leaseUntil" = ${leaseEnd}
      WHERE "runId" = ${runId} AND ${hasNoTwinAtWork()}`,
  ]);
  if (claimed === 0) return false;
  const lease = { table: "Judging" as const, key: "runId", ids: [runId], leaseId };
  try {
    return await whileHolding(lease, work);
  } finally {
    await updateHeld(lease, sql`"leaseId" = NULL, "leaseUntil" = NULL`);
  }
}
