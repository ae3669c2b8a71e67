import { verifyPassword } from "better-auth/crypto";
import type { z } from "zod";
import type { passwordChangeSchema } from "@/lib/api/routes/accounts";
import type { Person } from "../access/actor";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { newSecret } from "../ids";
import { preparePassword } from "./credentials";
import { countTry, forgetTries } from "./password-tries";
import { requirePasswords, signInSettings } from "./sign-in-settings";

export async function knowsPassword(email: string, password: string): Promise<boolean> {
  await countTry(email);
  const account = await db().account.findFirst({ where: { user: { email }, providerId: "credential" } });
  const knows = Boolean(account?.password) && (await verifyPassword({ hash: account?.password ?? "", password }));
  if (knows) await forgetTries(email);
  return knows;
}

export async function changePassword(actor: Person, { current, password }: z.infer<typeof passwordChangeSchema>) {
  requirePasswords();
  if (!(await knowsPassword(actor.email, current)))
    throw new ServiceError("invalid", "That is not your current password.");
  await replacePassword(actor.userId, password);
}

/** For the operator. Returns the new password. */
export async function resetPassword(email: string): Promise<string> {
  requirePasswords();
  const user = await db().user.findUnique({ where: { email } });
  if (!user) throw new ServiceError("not_found", `There is no user with the address ${email}.`);
  const password = newSecret().slice(0, 20);
  await replacePassword(user.id, password);
  await forgetTries(email);
  return password;
}

/** Ends every session too, since whoever knew the old password may hold one. */
async function replacePassword(userId: string, password: string): Promise<void> {
  const store = await preparePassword(password);
  await db().$transaction(async (tx) => {
    await store(tx, userId);
    await tx.session.deleteMany({ where: { userId } });
  });
}

/** False for someone who joined by single sign-on. */
export async function usesPassword({ userId }: Person): Promise<boolean> {
  return signInSettings().passwords && (await db().account.count({ where: { userId, providerId: "credential" } })) > 0;
}
