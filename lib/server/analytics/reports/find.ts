import { isFromNewerVersion } from "@/lib/report/saved";
import type { Actor } from "../../access/actor";
import { db } from "../../db/client";
import type { ReportVersion } from "../../db/generated/client";
import { readJson } from "../../db/stored";
import { notFound, ServiceError } from "../../errors";

/** Checks access without reading the report, so it also passes one that this version cannot read. */
export async function requireReport({ workspaceId }: Actor, id: string): Promise<void> {
  if ((await db().report.count({ where: { id, workspaceId } })) === 0) throw notFound("report");
}

/** Its latest title, for the activity log. The caller has checked access. */
export async function nameReport(id: string) {
  const latest = await db().reportVersion.findFirst({
    where: { reportId: id },
    orderBy: { number: "desc" },
    select: { title: true },
  });
  if (!latest) throw notFound("report");
  return { id, name: latest.title };
}

/** A version of a report, the latest unless one is named, with all of its examples. */
export async function findVersion(actor: Actor, reportId: string, number?: number) {
  const version = await db().reportVersion.findFirst({
    where: { reportId, number, report: { workspaceId: actor.workspaceId } },
    orderBy: { number: "desc" },
  });
  if (!version) throw notFound("report");
  return readVersion(version);
}

export const SAVED_BY_NEWER = "A newer Turnwise saved this report. Upgrade this server to open it.";

export type SavedVersion = ReturnType<typeof readVersion>;

export function readVersion(version: ReportVersion) {
  if (isFromNewerVersion(version.data)) throw new ServiceError("conflict", SAVED_BY_NEWER);
  return {
    ...version,
    sources: readJson("ReportVersion.sources", version.sources),
    data: readJson("ReportVersion.data", version.data),
    examples: readJson("ReportVersion.examples", version.examples),
  };
}
