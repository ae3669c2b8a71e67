import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { findAudit } from "./find";

/** Ends an audit early. What was read counts as far as it is a random sample, and the rest is no longer hidden from its reviewers. */
export async function closeAudit(actor: Actor, id: string): Promise<void> {
  await findAudit(actor, id, "editor");
  await db().audit.updateMany({ where: { id, closedAt: null }, data: { closedAt: new Date() } });
}

/** Before a dataset is deleted: closes the audits whose only unread conversations go with it, lest they look finished. */
export async function closeAuditsWaitingOn(datasetId: string): Promise<void> {
  const unreadHere = { submittedAt: null, conversation: { datasetId } };
  const unreadElsewhere = { submittedAt: null, conversation: { datasetId: { not: datasetId } } };
  await db().audit.updateMany({
    where: { closedAt: null, items: { some: unreadHere, none: unreadElsewhere } },
    data: { closedAt: new Date() },
  });
}
