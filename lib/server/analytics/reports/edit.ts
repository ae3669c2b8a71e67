import type { z } from "zod";
import type { reportEditSchema } from "@/lib/api/routes/reports";
import { type Actor, requireRole } from "../../access/actor";
import { recordDeletion } from "../../activity/record";
import { db } from "../../db/client";
import { findVersion, nameReport, requireReport } from "./find";

export async function editReport(
  actor: Actor,
  reportId: string,
  { version, ...words }: z.infer<typeof reportEditSchema>,
): Promise<void> {
  const { number } = await findVersion(actor, reportId, version);
  requireRole(actor, "editor");
  await db().reportVersion.updateMany({ where: { reportId, number }, data: words });
}

export async function deleteReport(actor: Actor, id: string): Promise<void> {
  await requireReport(actor, id);
  requireRole(actor, "editor");
  const report = await nameReport(id);
  await db().$transaction((tx) =>
    recordDeletion(actor, tx, "report.deleted", report, tx.report.deleteMany({ where: { id } })),
  );
}
