import type { Action } from "@/lib/activity";
import type { Role } from "@/lib/roles";
import type { Transaction } from "../db/client";

/** An actor fits, and so does someone who is only now becoming a member. */
interface Doer {
  workspaceId: string;
  name: string;
  userId?: string;
  email?: string;
}

interface Subject {
  id: string;
  name: string;
  detail?: string;
}

/** Call it in the act's own transaction. Names are copied, so that the entry outlives the person and the thing. */
export async function recordActivity(actor: Doer, tx: Transaction, action: Action, subject: Subject): Promise<void> {
  await tx.activity.create({
    data: {
      workspaceId: actor.workspaceId,
      action,
      actorId: actor.userId,
      actorName: actor.name,
      actorEmail: actor.email,
      subjectId: subject.id,
      subjectName: subject.name,
      detail: subject.detail,
    },
  });
}

/** `how` is a sentence, such as "By invitation." */
export async function recordJoining(
  tx: Transaction,
  { workspaceId, userId, role }: { workspaceId: string; userId: string; role: Role },
  how: string,
): Promise<void> {
  const { name, email } = await tx.user.findUniqueOrThrow({ where: { id: userId } });
  await recordActivity({ workspaceId, userId, name, email }, tx, "member.joined", {
    id: userId,
    name: role,
    detail: how,
  });
}

/** Records a deletion only if it removed something, so that two requests at once leave one entry. */
export async function recordDeletion(
  actor: Doer,
  tx: Transaction,
  action: Action,
  subject: Subject,
  deletion: Promise<{ count: number }>,
): Promise<void> {
  if ((await deletion).count > 0) await recordActivity(actor, tx, action, subject);
}
