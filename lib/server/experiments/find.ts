import type { Role } from "@/lib/roles";
import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import { notFound } from "../errors";

export async function findExperiment(actor: Actor, id: string, needed: Role = "viewer") {
  const experiment = await db().experiment.findFirst({
    where: { id, dataset: { workspaceId: actor.workspaceId } },
    include: { dataset: { select: { name: true, currentRunId: true } } },
  });
  if (!experiment) throw notFound("experiment");
  requireRole(actor, needed);
  return experiment;
}
