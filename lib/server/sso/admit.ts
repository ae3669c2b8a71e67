import type { SsoRefusal } from "@/lib/sso-refusals";
import { enrol, lockEnrolment } from "../accounts/enrol";
import { claimOwnership, isSetupOpen } from "../accounts/setup";
import type { SsoSettings } from "../accounts/sign-in-settings";
import { recordActivity, recordJoining } from "../activity/record";
import { db, type Transaction } from "../db/client";
import { newId } from "../ids";
import type { Identity } from "./provider";

export const PROVIDER_ID = "sso";

/** What the person showed before they left for the provider. */
export interface Pass {
  inviteHash?: string;
  hasSetupCode?: boolean;
}

type Rules = Pick<SsoSettings, "issuer" | "domains" | "role">;

/** Makes the identity a member's, or says why not. A refusal stores nothing. */
export function admit(rules: Rules, identity: Identity, pass: Pass): Promise<SsoRefusal | undefined> {
  return db().$transaction(async (tx) => {
    await lockEnrolment(tx);
    const include = { memberships: true, accounts: { where: { providerId: PROVIDER_ID } } };
    const account = { providerId: PROVIDER_ID, accountId: identity.key };
    const linked = await tx.user.findFirst({ where: { accounts: { some: account } }, include });
    if (linked?.memberships.length) return;

    if (!identity.email) return "no_email";
    if (!identity.isVerified) return "unverified";
    const known = linked ?? (await tx.user.findUnique({ where: { email: identity.email }, include }));
    const email = known?.email ?? identity.email;
    const name = identity.name || email.slice(0, email.indexOf("@"));
    const isOwnerless = await isSetupOpen(tx);
    const member = known?.memberships[0];

    if (isOwnerless && pass.hasSetupCode) return link(tx, await claimOwnership(tx, { name, email }), identity);
    if (known && member) {
      // An address can pass to a new employee, who must not inherit the last one's role.
      if (known.accounts[0]?.accountId.startsWith(`${rules.issuer} `)) return "other_identity";
      const doer = { ...member, name: known.name, email };
      await recordActivity(doer, tx, "member.linked", { id: known.id, name: email });
      return link(tx, known.id, identity);
    }

    const newUser = () => tx.user.create({ data: { id: newId(), name, email } });
    if (pass.inviteHash) {
      const invite = await tx.invite.findFirst({ where: { hash: pass.inviteHash, expiresAt: { gt: new Date() } } });
      if (!invite || (await tx.invite.deleteMany({ where: { id: invite.id } })).count === 0) return "invite_spent";
      if (known && !linked) await forgetFormerHolder(tx, known.id);
      const data = { workspaceId: invite.workspaceId, userId: (known ?? (await newUser())).id, role: invite.role };
      await recordJoining(tx, await tx.member.create({ data }), "By invitation, with single sign-on.");
      return link(tx, data.userId, identity);
    }

    // A user's row stays when their membership goes.
    if (known) return "removed";
    if (isOwnerless) return "no_owner";
    if (!rules.domains.includes(email.slice(email.lastIndexOf("@") + 1))) return "not_allowed";
    if (identity.isPersonal) return "personal";
    const { id } = await newUser();
    await recordJoining(tx, await enrol(tx, email, rules.role), "By single sign-on, from an allowed domain.");
    return link(tx, id, identity);
  });
}

/** The address may have passed to someone else, and whoever had it must not come back in with the new role. */
async function forgetFormerHolder(tx: Transaction, userId: string): Promise<void> {
  await tx.session.deleteMany({ where: { userId } });
  await tx.account.deleteMany({ where: { userId } });
}

/** We write the row, and better-auth only finds it, so none of the provider's tokens is ever stored. */
async function link(tx: Transaction, userId: string, { key }: Identity): Promise<undefined> {
  await tx.account.upsert({
    where: { userId_providerId: { userId, providerId: PROVIDER_ID } },
    create: { id: newId(), userId, providerId: PROVIDER_ID, accountId: key },
    update: { accountId: key },
  });
}
