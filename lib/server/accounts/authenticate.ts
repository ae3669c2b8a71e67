import type { Person } from "../access/actor";
import { db, type Prisma } from "../db/client";
import { sharedRead } from "../db/shared-read";
import { hashSecret } from "../ids";
import { auth, sessionCookies } from "./auth";

export function bearerToken(headers: Headers): string | undefined {
  const authorization = headers.get("authorization") ?? "";
  return /^bearer /i.test(authorization) ? authorization.slice("bearer ".length).trim() : undefined;
}

/** The member who holds the bearer token if there is one, or else the session cookie. An ingest token is no member's. */
export async function authenticate(headers: Headers): Promise<Person | null> {
  const token = bearerToken(headers);
  if (token !== undefined) {
    const hash = hashSecret(token);
    return sharedRead(["member", hash], () => findActor({ tokens: { some: { hash } } }));
  }
  for (const cookie of await sessionCookies(headers)) {
    const session = await (await auth()).api.getSession({ headers: cookie });
    if (session) return findActor({ userId: session.user.id });
  }
  return null;
}

async function findActor(where: Prisma.MemberWhereInput): Promise<Person | null> {
  const member = await db().member.findFirst({ where, include: { user: true }, orderBy: { createdAt: "asc" } });
  if (!member) return null;
  const { userId, workspaceId, role, user } = member;
  return { userId, workspaceId, role, name: user.name, email: user.email };
}
