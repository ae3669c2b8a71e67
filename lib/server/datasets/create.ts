import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import { newId } from "../ids";

export async function createDataset(actor: Actor, { name, isSample = false }: { name: string; isSample?: boolean }) {
  requireRole(actor, "editor");
  return db().dataset.create({
    data: { id: newId(), workspaceId: actor.workspaceId, name, isSample },
    select: { id: true, name: true, isSample: true, createdAt: true },
  });
}
