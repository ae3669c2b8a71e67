import type { Actor } from "../access/actor";
import { closeAuditsWaitingOn } from "../audits/close";
import { db } from "../db/client";
import { withdrawBatches } from "../judge/withdraw";
import { findDataset } from "../query/dataset";
import { removeRejectedExamples } from "../query/saved-examples";

export async function deleteDataset(actor: Actor, id: string): Promise<void> {
  await findDataset(actor, id, "editor");
  await withdrawBatches(id);
  await removeRejectedExamples(id);
  await closeAuditsWaitingOn(id);
  await db().$transaction([
    db().dataset.deleteMany({ where: { id } }),
    db().audit.deleteMany({ where: { workspaceId: actor.workspaceId, sources: { none: {} } } }),
  ]);
}
