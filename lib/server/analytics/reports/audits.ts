import { sum } from "d3-array";
import type { Spec } from "@/lib/report/spec";
import type { AuditPlace } from "@/lib/report/summary";
import type { Actor } from "../../access/actor";
import { auditsOfDataset, chooseAudit } from "../../audits/choose";
import { countNotBlind, type StoredAudit } from "../../audits/find";
import { drawnFrom } from "../../audits/population";
import { db } from "../../db/client";
import { otherVersionInAudit } from "../../labels/definitions";
import type { SavedVersion } from "./find";
import type { Source, SourcedSummary } from "./summaries";

/**
 * Gives each summary its place in the audit that speaks for each label. Returns the labels whose audit is unfinished,
 * and how many readings behind the primary label were not blind.
 */
export async function placeInAudits(actor: Actor, sources: Source[], spec: Spec, summaries: SourcedSummary[]) {
  const unfinished = new Set<string>();
  const open = new Set<string>();
  const notBlind: number[] = [];
  for (const source of sources) {
    const audits = await auditsOfDataset(actor, source.datasetId);
    if (audits.length === 0) continue;
    const own = summaries.filter((summary) => summary.source === source);
    for (const summary of own) summary.audits = {};
    const known = new Map<string, Map<string, AuditPlace>>();
    for (const label of spec.labels) {
      const audit = chooseAudit(audits, label, spec.filters);
      if (!audit || (await otherVersionInAudit(actor, audit.id, source.runId, label))) continue;
      if (!audit.isRead) unfinished.add(label);
      if (audit.state === "open") open.add(label);
      const places = known.get(audit.id) ?? (await placesIn(actor, audit, source.datasetId));
      known.set(audit.id, places);
      for (const summary of own) summary.audits[label] = places.get(summary.id);
      if (label !== spec.primary) continue;
      notBlind.push(countNotBlind(audit, new Set(own.map(({ id }) => id).filter((id) => audit.counted.has(id)))));
    }
  }
  const closedEarly = [...unfinished].filter((label) => !open.has(label));
  return { unfinished: [...unfinished], closedEarly, notBlind: sum(notBlind) };
}

/** By the audit's own run, whichever run the report shows: the strata are those that it was drawn from. */
async function placesIn(actor: Actor, audit: StoredAudit, datasetId: string): Promise<Map<string, AuditPlace>> {
  const sources = audit.sources.filter(({ run }) => run.dataset.id === datasetId);
  const rows = await db().$queryRaw<{ id: string; group: string; flagged: boolean }[]>`
    SELECT id, "group", flagged FROM (${drawnFrom(actor, { ...audit, sources })}) candidate`;
  return new Map(
    rows.map(({ id, group, flagged }) => [id, { auditId: audit.id, group, flagged, leftOut: !audit.counted.has(id) }]),
  );
}

/** Whether an audit of the report's own label has been read, decided on or closed since this version was frozen. */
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
  if (newer !== null || !data.provenance.unfinished.includes(data.spec.primary)) return newer !== null;
  const closed = await db().audit.count({
    where: {
      labels: { has: data.spec.primary },
      closedAt: { gt: createdAt },
      sources: { some: { run: conversation } },
    },
  });
  return closed > 0;
}

/** The audit behind a report, if it is still open or left disputes to decide. */
export async function auditInHand(actor: Actor, { sources, data }: Pick<SavedVersion, "sources" | "data">) {
  const isDisputed = data.tables[0]?.rows.some((row) => row.audit.disputed > 0);
  for (const { datasetId } of sources) {
    const audits = await auditsOfDataset(actor, datasetId);
    const audit =
      chooseAudit(audits, data.spec.primary, data.spec.filters) ??
      audits.find(({ labels, state }) => state === "open" && labels.includes(data.spec.primary));
    if (audit && (audit.state === "open" || isDisputed)) return audit.id;
  }
  return undefined;
}
