import type { z } from "zod";
import type { setupSchema } from "@/lib/api/routes/accounts";
import { recordJoining } from "../activity/record";
import { db, type Transaction } from "../db/client";
import { ServiceError } from "../errors";
import { hashSecret } from "../ids";
import { rememberSetting } from "../settings/remember";
import { preparePassword } from "./credentials";
import { enrol, lockEnrolment, OWNER_WHO_CAN_SIGN_IN } from "./enrol";
import { newSetupCode, SETUP_CODE_SETTING } from "./setup-code";
import { requirePasswords } from "./sign-in-settings";

export async function isSetupOpen(tx: Transaction = db()): Promise<boolean> {
  return (await tx.member.count({ where: OWNER_WHO_CAN_SIGN_IN })) === 0;
}

function setupCode(): Promise<string> {
  return rememberSetting(SETUP_CODE_SETTING, newSetupCode());
}

export async function setUpOwner(input: z.infer<typeof setupSchema>, { needsCode }: { needsCode: boolean }) {
  requirePasswords();
  await requireOpen(db());
  if (needsCode) await requireSetupCode(input.code ?? "");
  const storePassword = await preparePassword(input.password);
  await db().$transaction(async (tx) => {
    await lockEnrolment(tx);
    await requireOpen(tx);
    await storePassword(tx, await claimOwnership(tx, input));
  });
}

export async function requireSetupCode(code: string): Promise<void> {
  if (codeDigest(code) !== codeDigest(await setupCode())) {
    throw new ServiceError("forbidden", "That is not the set-up code. It is printed where Turnwise was started.");
  }
}

/** Returns the owner's id. An owner that `turnwise token` made is claimed, with its tokens and data. */
export async function claimOwnership(tx: Transaction, { name, email }: { name: string; email: string }) {
  const known = await tx.user.findUnique({ where: { email } });
  const unclaimed = await tx.member.findFirst({ where: { role: "owner" }, orderBy: { createdAt: "asc" } });
  const { workspaceId, userId } = unclaimed && !known ? unclaimed : await enrol(tx, email, "owner");
  const member = await tx.member.update({
    where: { workspaceId_userId: { workspaceId, userId } },
    data: { role: "owner" },
  });
  await tx.user.update({ where: { id: userId }, data: { name, email } });
  await recordJoining(tx, member, "By setting up the server.");
  return userId;
}

async function requireOpen(tx: Transaction): Promise<void> {
  if (!(await isSetupOpen(tx))) throw new ServiceError("conflict", "This server has an owner. Sign in instead.");
}

/** Digests are compared, so that the time taken says nothing about the code. */
function codeDigest(code: string): string {
  return hashSecret(code.replace(/[\s-]/g, "").toUpperCase());
}
