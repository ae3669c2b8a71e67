import type { Actor } from "../../access/actor";
import { auditsOfDataset, chooseAudit } from "../../audits/choose";
import { db } from "../../db/client";
import type { SavedVersion } from "./find";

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
