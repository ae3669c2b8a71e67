import { db } from "../../db/client";
import { hashSecret } from "../../ids";
import { withNewerDefinitions } from "./definitions";
import { readVersion } from "./find";
import { forOutsiders } from "./get";
import { unexpired } from "./shares";

/** The secret stands in for an actor, and opens one version of one report. */
export async function openShare(secret: string) {
  const share = await db().share.findFirst({
    where: { hash: hashSecret(secret), ...unexpired() },
    include: { version: { include: { report: { select: { workspaceId: true } } } } },
  });
  if (!share) return null;
  return forOutsiders(await withNewerDefinitions(share.version.report, readVersion(share.version)), share.includeText);
}
