import type { Role } from "@/lib/roles";
import { type Actor, requireRole } from "../access/actor";
import { db, sql, type Transaction } from "../db/client";
import { notFound } from "../errors";

/** The workspace of deleted datasets whose rows are still to be removed. It has no members, so nobody sees them. */
export const BIN = "bin";

/** For a query that does not start from a workspace. */
export const isNotBinned = sql`"datasetId" NOT IN (SELECT id FROM "Dataset" WHERE "workspaceId" = ${BIN})`;

export async function findDataset(actor: Actor, id: string, needed: Role = "viewer") {
  const dataset = await db().dataset.findFirst({ where: { id, workspaceId: actor.workspaceId } });
  if (!dataset) throw notFound("dataset");
  requireRole(actor, needed);
  return dataset;
}

/** The run to read: the one asked for, or else the dataset's current one. */
export async function findScope(actor: Actor, datasetId: string, runId?: string) {
  const dataset = await findDataset(actor, datasetId);
  if (runId && (await db().run.count({ where: { id: runId, datasetId } })) === 0) throw notFound("run");
  return { datasetId, datasetName: dataset.name, runId: runId || dataset.currentRunId };
}

/** Orders imports and new runs, so that no conversation is left out of the current run. Undefined once deleted. */
export async function lockDataset(tx: Transaction, id: string) {
  const [dataset] = await tx.$queryRaw<{ currentRunId: string | null; roles: unknown }[]>`
    SELECT "currentRunId", roles FROM "Dataset" WHERE id = ${id} AND "workspaceId" <> ${BIN} FOR UPDATE`;
  return dataset;
}
