import type { Actor } from "../../access/actor";
import { db } from "../../db/client";

/** The names of all that a workspace holds, newest first. */
export async function getDirectory({ workspaceId }: Actor) {
  const newest = { where: { workspaceId }, orderBy: { createdAt: "desc" } } as const;
  const [datasets, reports, audits, experiments] = await Promise.all([
    db().dataset.findMany({ ...newest, select: { id: true, name: true, createdAt: true } }),
    db().$queryRaw<{ id: string; name: string; createdAt: Date }[]>`
      SELECT id, "createdAt", (SELECT title FROM "ReportVersion" WHERE "reportId" = report.id ORDER BY number DESC LIMIT 1) AS name
      FROM "Report" report WHERE "workspaceId" = ${workspaceId} ORDER BY "createdAt" DESC`,
    db().$queryRaw<{ id: string; name: string; createdAt: Date }[]>`
      SELECT a.id, a."createdAt", concat_ws(' of ', 'Audit', string_agg(d.name, ' and ' ORDER BY d."createdAt")) AS name
      FROM "Audit" a LEFT JOIN "AuditSource" s ON s."auditId" = a.id
      LEFT JOIN "Run" run ON run.id = s."runId" LEFT JOIN "Dataset" d ON d.id = run."datasetId"
      WHERE a."workspaceId" = ${workspaceId} GROUP BY a.id ORDER BY a."createdAt" DESC`,
    db().$queryRaw<{ id: string; name: string; createdAt: Date }[]>`
      SELECT e.id, e."createdAt", d.name FROM "Experiment" e JOIN "Dataset" d ON d.id = e."datasetId"
      WHERE d."workspaceId" = ${workspaceId} ORDER BY e."createdAt" DESC`,
  ]);
  return { datasets, reports, audits, experiments };
}
