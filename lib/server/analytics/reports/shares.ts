import type { z } from "zod";
import type { shareSchema } from "@/lib/api/routes/sharing";
import { DAY_MS } from "@/lib/duration";
import { type Actor, requireRole } from "../../access/actor";
import { db } from "../../db/client";
import { notFound } from "../../errors";
import { hashSecret, newId, newSecret } from "../../ids";
import { findVersion, requireReport } from "./find";

export async function createShare(
  actor: Actor,
  reportId: string,
  { version, includeText, expiresInDays }: z.infer<typeof shareSchema>,
) {
  const { number } = await findVersion(actor, reportId, version);
  requireRole(actor, "editor");
  const secret = newSecret();
  const share = {
    id: newId(),
    includeText,
    expiresAt: expiresInDays ? new Date(Date.now() + expiresInDays * DAY_MS) : null,
  };
  await db().share.create({ data: { ...share, reportId, number, hash: hashSecret(secret) } });
  return { ...share, version: number, secret };
}

export type ShareSummary = Awaited<ReturnType<typeof listShares>>[number];

export async function listShares(actor: Actor, reportId: string) {
  await requireReport(actor, reportId);
  requireRole(actor, "editor");
  const shares = await db().share.findMany({ where: { reportId, ...unexpired() }, orderBy: { createdAt: "asc" } });
  return shares.map(({ id, number, includeText, expiresAt, createdAt }) => ({
    id,
    version: number,
    includeText,
    expiresAt,
    createdAt,
  }));
}

export async function revokeShare(actor: Actor, reportId: string, id: string): Promise<void> {
  await requireReport(actor, reportId);
  requireRole(actor, "editor");
  if ((await db().share.deleteMany({ where: { id, reportId } })).count === 0) throw notFound("link");
}

export function unexpired() {
  return { OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] };
}
