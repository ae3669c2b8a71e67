import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { findAudit } from "./find";

/** Ends an audit early. What was read counts as far as it is a random sample, and the rest is no longer hidden from its reviewers. */
export async function closeAudit(actor: Actor, id: string): Promise<void> {
  await findAudit(actor, id, "editor");
  await db().audit.updateMany({ where: { id, closedAt: null }, data: { closedAt: new Date() } });
}
