import type { z } from "zod";
import type { newAccountSchema } from "@/lib/api/routes/accounts";
import { preparePassword } from "../accounts/credentials";
import { lockEnrolment } from "../accounts/enrol";
import { knowsPassword } from "../accounts/password";
import { requirePasswords } from "../accounts/sign-in-settings";
import { recordJoining } from "../activity/record";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { hashSecret, newId } from "../ids";

export function findInvite(secret: string) {
  return db().invite.findFirst({ where: { hash: hashSecret(secret), expiresAt: { gt: new Date() } } });
}

/** Uses up the invitation. Someone who was removed gets their own account back, if they know its password. */
export async function acceptInvite(secret: string, { name, email, password }: z.infer<typeof newAccountSchema>) {
  requirePasswords();
  const invite = await findInvite(secret);
  if (!invite) throw spent();
  const known = await db().user.findUnique({ where: { email }, include: { memberships: true } });
  if (known?.memberships.length) throw taken("Sign in instead.");
  if (known && !(await knowsPassword(email, password))) throw taken("Enter its password to rejoin.");

  const storePassword = await preparePassword(password);
  await db().$transaction(async (tx) => {
    await lockEnrolment(tx);
    if ((await tx.invite.deleteMany({ where: { id: invite.id } })).count === 0) throw spent();
    if (!known && (await tx.user.count({ where: { email } })) > 0) throw taken("Sign in instead.");
    const user = await tx.user.upsert({ where: { email }, create: { id: newId(), name, email }, update: { name } });
    await storePassword(tx, user.id);
    const member = await tx.member.create({
      data: { workspaceId: invite.workspaceId, userId: user.id, role: invite.role },
    });
    await recordJoining(tx, member, "By invitation.");
  });
}

function spent(): ServiceError {
  return new ServiceError("not_found", "This invitation has been used, has expired or was revoked. Ask for a new one.");
}

function taken(advice: string): ServiceError {
  return new ServiceError("conflict", `That address already has an account. ${advice}`);
}
