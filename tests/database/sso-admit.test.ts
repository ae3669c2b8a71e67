import { expect, test } from "vitest";
import { db } from "@/lib/server/db/client";
import { newId } from "@/lib/server/ids";
import { createInvite } from "@/lib/server/invites/manage";
import { changeMember } from "@/lib/server/members/change";
import { admit } from "@/lib/server/sso/admit";
import { newMember, newOwner } from "./workspace";

const RULES = { issuer: "https://id.example.com", domains: ["example.com"], role: "viewer" };
const identity = (email, isPersonal = false) => ({
  key: `${RULES.issuer} ${newId()}`,
  email,
  isVerified: true,
  isPersonal,
});
const givePassword = ({ userId }) =>
  db().account.create({ data: { id: newId(), userId, accountId: userId, providerId: "credential", password: "hash" } });

test("when a place is handed over, its former holder's sessions and password go", async () => {
  const owner = await newOwner();
  const former = await newMember(owner.workspaceId, "viewer");
  const where = { userId: former.userId };
  await givePassword(former);
  await db().session.create({ data: { ...where, id: newId(), token: newId(), expiresAt: new Date("2999-01-01") } });
  await changeMember(owner, former.userId, null);
  const { hash } = await db().invite.findUnique({ where: { id: (await createInvite(owner, "editor")).id } });

  expect(await admit(RULES, identity(former.email), { inviteHash: hash })).toBeUndefined();
  expect(await db().member.findMany({ where })).toMatchObject([{ role: "editor" }]);
  expect(await db().account.findMany({ where })).toMatchObject([{ providerId: "sso" }]);
  expect(await db().session.count({ where })).toBe(0);
});

test("a personal account does not join by its address's domain", async () => {
  await givePassword(await newOwner());
  const email = `${newId()}@example.com`;
  expect(await admit(RULES, identity(email, true), {})).toBe("personal");
  expect(await db().user.count({ where: { email } })).toBe(0);
});
