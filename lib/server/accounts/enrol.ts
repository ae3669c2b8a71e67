import type { Role } from "@/lib/roles";
import type { Transaction } from "../db/client";
import { newId } from "../ids";

const ENROLMENT_LOCK = 7_461_002;

/** As a condition on members. An owner whom `turnwise token` made has no way to sign in yet. */
export const OWNER_WHO_CAN_SIGN_IN = { role: "owner", user: { accounts: { some: {} } } } as const;

/** Makes changes to who belongs here happen one at a time, until the transaction ends. */
export async function lockEnrolment(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${ENROLMENT_LOCK})`;
}

/** Makes the user and their membership of the first workspace, where missing. The very first user owns it. */
export async function enrol(tx: Transaction, email: string, role: Role) {
  await lockEnrolment(tx);
  const user = await tx.user.upsert({
    where: { email },
    create: { id: newId(), email, name: email.slice(0, email.indexOf("@")) },
    update: {},
    include: { memberships: { orderBy: { createdAt: "asc" } } },
  });
  if (user.memberships[0]) return user.memberships[0];

  const existing = await tx.workspace.findFirst({ orderBy: { createdAt: "asc" } });
  const workspace = existing ?? (await tx.workspace.create({ data: { id: newId(), name: "Workspace" } }));
  return tx.member.create({ data: { workspaceId: workspace.id, userId: user.id, role: existing ? role : "owner" } });
}
