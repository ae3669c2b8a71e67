import type { Role } from "@/lib/roles";
import { type Actor, requireRole } from "../access/actor";
import { recordActivity, recordDeletion } from "../activity/record";
import { db } from "../db/client";
import { notFound } from "../errors";
import { hashSecret, newId, newSecret } from "../ids";

const LIFE_MS = 7 * 24 * 60 * 60 * 1000;

export async function createInvite(actor: Actor, role: Role) {
  requireRole(actor, "owner");
  const secret = newSecret();
  const invite = { id: newId(), role, expiresAt: new Date(Date.now() + LIFE_MS) };
  await db().$transaction(async (tx) => {
    await tx.invite.create({ data: { ...invite, workspaceId: actor.workspaceId, hash: hashSecret(secret) } });
    await recordActivity(actor, tx, "invite.made", { id: invite.id, name: role });
  });
  return { ...invite, secret };
}

export async function listInvites(actor: Actor) {
  requireRole(actor, "owner");
  return db().invite.findMany({
    where: { workspaceId: actor.workspaceId, expiresAt: { gt: new Date() } },
    orderBy: { createdAt: "asc" },
    select: { id: true, role: true, expiresAt: true },
  });
}

export async function revokeInvite(actor: Actor, id: string): Promise<void> {
  const where = { id, workspaceId: actor.workspaceId };
  const invite = await db().invite.findFirst({ where });
  if (!invite) throw notFound("invitation");
  requireRole(actor, "owner");
  await db().$transaction((tx) =>
    recordDeletion(actor, tx, "invite.revoked", { id, name: invite.role }, tx.invite.deleteMany({ where })),
  );
}
