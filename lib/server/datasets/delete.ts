import type { Actor } from "../access/actor";
import { recordDeletion } from "../activity/record";
import { db } from "../db/client";
import { withdrawBatches } from "../judge/withdraw";
import { findDataset } from "../query/dataset";
import { removeRejectedExamples } from "../query/saved-examples";

export async function deleteDataset(actor: Actor, id: string): Promise<void> {
  const { name } = await findDataset(actor, id, "editor");
  await withdrawBatches(id);
  await removeRejectedExamples(id);
  await closeAuditsWaitingOn(id);
  await db().$transaction(async (tx) => {
    await recordDeletion(actor, tx, "dataset.deleted", { id, name }, tx.dataset.deleteMany({ where: { id } }));
    await tx.audit.deleteMany({ where: { workspaceId: actor.workspaceId, sources: { none: {} } } });
  });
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
