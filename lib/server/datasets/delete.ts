import type { Actor } from "../access/actor";
import { recordDeletion } from "../activity/record";
import { db, type Transaction } from "../db/client";
import { withdrawBatches } from "../judge/withdraw";
import { BIN, findDataset, lockDataset } from "../query/dataset";
import { removeRejectedExamples } from "../query/saved-examples";
import { purgeSome } from "./purge";

/** It vanishes at once. A small one is gone by the time this returns, and the worker removes the rest of a large one. */
export async function deleteDataset(actor: Actor, id: string): Promise<void> {
  const { name } = await findDataset(actor, id, "editor");
  await withdrawBatches(id);
  await removeRejectedExamples(id);
  await closeAuditsWaitingOn(id);
  await db().$transaction(async (tx) => {
    if (!(await lockDataset(tx, id))) return;
    await recordDeletion(actor, tx, "dataset.deleted", { id, name }, moveToBin(tx, id));
    await stopWork(tx, id);
    await leaveAudits(tx, actor.workspaceId, id);
    await purgeSome(tx, id);
  });
}

async function moveToBin(tx: Transaction, id: string) {
  // New people join the oldest workspace, which must never be this one.
  const bin = { id: BIN, name: "Deleted datasets", createdAt: new Date("9999-01-01") };
  await tx.workspace.createMany({ data: bin, skipDuplicates: true });
  return tx.dataset.updateMany({ where: { id }, data: { workspaceId: BIN, keepDays: null } });
}

/** Ends all that would add to the dataset, spend on it or send alerts about it. */
async function stopWork(tx: Transaction, datasetId: string): Promise<void> {
  const where = { datasetId };
  await tx.ingestToken.deleteMany({ where });
  await tx.monitor.deleteMany({ where });
  await tx.replay.deleteMany({ where });
  await tx.experiment.deleteMany({ where });
  await tx.fitting.deleteMany({ where });
  await tx.judging.deleteMany({ where: { run: where } });
  await tx.import.updateMany({ where, data: { state: "cancelled", leaseId: null, untraced: false, undoingAt: null } });
  // Workers leave alone a run whose classifier they do not know.
  await tx.run.updateMany({ where, data: { classifier: "deleted", leaseId: null } });
}

async function leaveAudits(tx: Transaction, workspaceId: string, datasetId: string): Promise<void> {
  const audit = { sources: { some: { run: { datasetId } } } };
  await tx.verdict.deleteMany({ where: { audit, turn: { conversation: { datasetId } } } });
  await tx.auditItem.deleteMany({ where: { audit, conversation: { datasetId } } });
  await tx.auditSource.deleteMany({ where: { run: { datasetId } } });
  await tx.audit.deleteMany({ where: { workspaceId, sources: { none: {} } } });
}

/** Closes the audits whose only unread conversations go with the dataset, lest they look finished. */
async function closeAuditsWaitingOn(datasetId: string): Promise<void> {
  const unreadHere = { submittedAt: null, conversation: { datasetId } };
  const unreadElsewhere = { submittedAt: null, conversation: { datasetId: { not: datasetId } } };
  await db().audit.updateMany({
    where: { closedAt: null, items: { some: unreadHere, none: unreadElsewhere } },
    data: { closedAt: new Date() },
  });
}
