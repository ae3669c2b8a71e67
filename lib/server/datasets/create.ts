import { randomBytes } from "node:crypto";
import { Masker } from "@/lib/mask/masker";
import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import { newId } from "../ids";

export async function createDataset(
  actor: Actor,
  { name: given, isSample = false, mask }: { name: string; isSample?: boolean; mask?: boolean },
) {
  requireRole(actor, "editor");
  // It is often a file's name.
  const name = mask ? new Masker(randomBytes(32)).text(given) : given;
  return db().dataset.create({
    data: { id: newId(), workspaceId: actor.workspaceId, name, isSample, mask },
    select: { id: true, name: true, isSample: true, createdAt: true },
  });
}
