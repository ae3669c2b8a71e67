import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import type { Monitor } from "../db/generated/client";
import { notFound } from "../errors";

export type { Monitor };

/** For an editor. */
export async function findMonitor(actor: Actor, id: string): Promise<Monitor> {
  const monitor = await db().monitor.findFirst({ where: { id, dataset: { workspaceId: actor.workspaceId } } });
  if (!monitor) throw notFound("monitor");
  requireRole(actor, "editor");
  return monitor;
}
