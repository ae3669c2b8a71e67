import type { AuditPlace } from "@/lib/report/summary";
import type { Actor } from "../../access/actor";
import { latestAudit, type StoredAudit } from "../../audits/find";
import { candidates } from "../../audits/population";
import { db } from "../../db/client";
import { otherVersionInAudit } from "../../labels/definitions";
import type { SavedVersion } from "./find";
import type { Source, SourcedSummary } from "./summaries";

/** Gives each summary its place in the latest audit of each label. Returns the labels whose audit is unfinished. */
export async function placeInAudits(
  actor: Actor,
  sources: Source[],
  labels: string[],
  summaries: SourcedSummary[],
): Promise<string[]> {
  const unfinished = new Set<string>();
  for (const source of sources) {
    const known = new Map<string, Map<string, AuditPlace>>();
    for (const label of labels) {
      const audit = await latestAudit(actor, source.datasetId, label);
      if (!audit || (await otherVersionInAudit(actor, audit.id, source.runId, label))) continue;
      if (audit.items.some((item) => !item.submittedAt)) unfinished.add(label);
      const places = known.get(audit.id) ?? (await placesIn(actor, audit, source.datasetId));
      known.set(audit.id, places);
      for (const summary of summaries) if (summary.source === source) summary.audits[label] = places.get(summary.id);
    }
  }
  return [...unfinished];
}

/** By the audit's own run, whichever run the report shows: the strata are those that it was drawn from. */
async function placesIn(actor: Actor, audit: StoredAudit, datasetId: string): Promise<Map<string, AuditPlace>> {
  const { runId = null, lastPosition = 0 } = audit.sources.find(({ run }) => run.dataset.id === datasetId) ?? {};
  const rows = await db().$queryRaw<{ id: string; group: string; flagged: boolean }[]>`
    SELECT id, "group", flagged FROM (${candidates(actor, [{ datasetId, runId }], audit)}) candidate WHERE position <= ${lastPosition}`;
  return new Map(rows.map(({ id, ...place }) => [id, { auditId: audit.id, ...place }]));
}

/** Whether an audit of the report's own label has been read or decided on since this version was frozen. */
export async function hasNewerAuditWork({
  sources,
  data,
  createdAt,
}: Pick<SavedVersion, "sources" | "data" | "createdAt">): Promise<boolean> {
  const conversation = { datasetId: { in: sources.map((source) => source.datasetId) } };
  const newer = await db().verdict.findFirst({
    where: {
      label: data.spec.primary,
      createdAt: { gt: createdAt },
      OR: [{ auditId: { not: null } }, { decides: true }],
      turn: { conversation },
    },
    select: { id: true },
  });
  return newer !== null;
}
