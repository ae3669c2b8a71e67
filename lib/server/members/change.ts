import { hasRole, type Role } from "@/lib/roles";
import { type Actor, requireRole } from "../access/actor";
import { lockEnrolment, OWNER_WHO_CAN_SIGN_IN } from "../accounts/enrol";
import { recordActivity } from "../activity/record";
import { db } from "../db/client";
import { notFound, ServiceError } from "../errors";

/** Gives a member another role, or with null removes them. Their verdicts stay, and their tokens go with them. */
export async function changeMember(actor: Actor, userId: string, role: Role | null): Promise<void> {
  const { workspaceId } = actor;
  await db().$transaction(async (tx) => {
    await lockEnrolment(tx);
    const member = await tx.member.findFirst({ where: { workspaceId, userId }, include: { user: true } });
    if (!member) throw notFound("member");
    requireRole(actor, "owner");

    if (member.role === "owner" && role !== "owner") {
      // An owner who has never signed in would not do: the set-up form would open again to anyone.
      const others = await tx.member.count({
        where: { workspaceId, userId: { not: userId }, ...OWNER_WHO_CAN_SIGN_IN },
      });
      if (others === 0)
        throw new ServiceError("conflict", "A workspace needs an owner who can sign in. Make another first.");
      // They may have kept a link that would let them back in.
      await tx.invite.deleteMany({ where: { workspaceId } });
    }
    const where = { workspaceId_userId: { workspaceId, userId } };
    if (role) await tx.member.update({ where, data: { role } });
    else await tx.member.delete({ where });
    if (role !== member.role) {
      const detail = role ? `From ${member.role} to ${role}.` : `Their role was ${member.role}.`;
      const subject = { id: userId, name: member.user.email, detail };
      await recordActivity(actor, tx, role ? "member.changed" : "member.removed", subject);
    }

    if (role && hasRole({ role }, "reviewer")) return;
    await tx.auditItem.updateMany({
      where: { userId, submittedAt: null, audit: { workspaceId } },
      data: { userId: null, marks: [], notBlind: false, formerUserIds: { push: userId } },
    });
  });
}
