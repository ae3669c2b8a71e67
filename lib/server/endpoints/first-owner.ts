import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { ServiceError } from "../errors";

/** The server calls whatever address an endpoint names, even on its own network, so only this person may name one. */
export async function isFirstOwner({ userId }: Actor): Promise<boolean> {
  const first = await db().member.findFirst({
    where: { role: "owner" },
    orderBy: [{ workspace: { createdAt: "asc" } }, { createdAt: "asc" }],
  });
  return first !== null && first.userId === userId;
}

export async function requireFirstOwner(actor: Actor): Promise<void> {
  if (!(await isFirstOwner(actor))) throw new ServiceError("forbidden", "This needs the server's first owner.");
}
