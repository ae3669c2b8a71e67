import type { Role } from "@/lib/roles";
import type { Person } from "../access/actor";
import { enrol, lockEnrolment } from "../accounts/enrol";
import { recordActivity } from "../activity/record";
import { db } from "../db/client";
import { hashSecret, newId, newSecret } from "../ids";

/** For the operator, who has the database and so needs no actor. `role` applies only to a new member. */
export async function issueOperatorToken(email: string, role: Role): Promise<{ token: string; role: Role }> {
  const member = await db().$transaction(async (tx) => {
    await lockEnrolment(tx);
    const isNew = (await tx.member.count({ where: { user: { email } } })) === 0;
    const member = await enrol(tx, email, role);
    const subject = { id: member.userId, name: email, detail: `As ${member.role}, with turnwise token.` };
    if (isNew)
      await recordActivity({ workspaceId: member.workspaceId, name: "The operator" }, tx, "member.added", subject);
    return member;
  });
  return { token: (await storeToken(member, "Command line")).token, role: member.role };
}

export function issueToken(actor: Person, name: string) {
  return storeToken(actor, name);
}

async function storeToken({ workspaceId, userId }: Pick<Person, "workspaceId" | "userId">, name: string) {
  const [id, token] = [newId(), `tw_${newSecret()}`];
  await db().apiToken.create({ data: { id, workspaceId, userId, name, hash: hashSecret(token) } });
  return { id, name, token };
}
