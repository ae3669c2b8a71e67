import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { endImport } from "../imports/end";
import { findDataset, lockDataset } from "../query/dataset";
import { stopExperiment } from "../query/experiment";
import { ACTIVE_STATES } from "../query/import-states";
import { dropPendingResults, UNPAID } from "../runs/start";

/** Stops a dataset's imports and built-in classification, and pauses its experiment. What is done stays, and the rest shows as not classified. */
export async function cancelWork(actor: Actor, datasetId: string): Promise<void> {
  await findDataset(actor, datasetId, "editor");
  await db().replay.updateMany({ where: { datasetId }, data: { playing: false, leaseId: null } });
  await stopExperiment({ datasetId }, "paused", `Paused by ${actor.name}.`);
  await endImport({ datasetId, state: { in: ACTIVE_STATES } }, "cancelled");
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    await dropPendingResults(tx, datasetId);
    await tx.vectors.deleteMany({ where: { conversation: { datasetId }, space: null } });
    // A run that scored nothing must not hide the one before it.
    await tx.run.deleteMany({ where: { datasetId, ...UNPAID, results: { none: {} } } });
    const latest = await tx.run.findFirst({
      where: { datasetId, ...UNPAID },
      orderBy: { createdAt: "desc" },
      select: { id: true },
    });
    await tx.dataset.updateMany({ where: { id: datasetId, currentRunId: null }, data: { currentRunId: latest?.id } });
  });
}
