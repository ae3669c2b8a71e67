import type { z } from "zod";
import type { shareSchema } from "@/lib/api/routes/sharing";
import { day } from "@/lib/display";
import { DAY_MS } from "@/lib/duration";
import { type Actor, requireRole } from "../../access/actor";
import { recordActivity } from "../../activity/record";
import { db } from "../../db/client";
import type { Share } from "../../db/generated/client";
import { notFound } from "../../errors";
import { hashSecret, newId, newSecret } from "../../ids";
import { findVersion, nameReport, requireReport } from "./find";

export async function createShare(
  actor: Actor,
  reportId: string,
  { version, includeText, expiresInDays }: z.infer<typeof shareSchema>,
) {
  const { number, title } = await findVersion(actor, reportId, version);
  requireRole(actor, "editor");
  const secret = newSecret();
  const share = {
    id: newId(),
    includeText,
    expiresAt: expiresInDays ? new Date(Date.now() + expiresInDays * DAY_MS) : null,
  };
  await db().$transaction(async (tx) => {
    const link = await tx.share.create({ data: { ...share, reportId, number, hash: hashSecret(secret) } });
    await recordActivity(actor, tx, "report.shared", { id: reportId, name: title, detail: describeLink(link) });
  });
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
  const report = await nameReport(reportId);
  await db().$transaction(async (tx) => {
    const link = await tx.share.findFirst({ where: { id, reportId } });
    if (!link || (await tx.share.deleteMany({ where: { id } })).count === 0) throw notFound("link");
    await recordActivity(actor, tx, "report.unshared", { ...report, detail: describeLink(link) });
  });
}

function describeLink({ number, includeText, expiresAt }: Share): string {
  const life = expiresAt ? `until ${day(expiresAt)}` : "with no expiry";
  return `Version ${number}, ${includeText ? "with" : "without"} conversation text, ${life}.`;
}

export function unexpired() {
  return { OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] };
}
