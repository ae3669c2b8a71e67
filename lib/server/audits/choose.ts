import { least } from "d3-array";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { findAudit, type StoredAudit } from "./find";

type Filters = Record<string, string>;

/** Newest first. */
export async function auditsOfDataset(actor: Actor, datasetId: string): Promise<StoredAudit[]> {
  const audits = await db().audit.findMany({
    where: { workspaceId: actor.workspaceId, sources: { some: { run: { datasetId } } } },
    orderBy: { createdAt: "desc" },
    select: { id: true },
  });
  return Promise.all(audits.map(({ id }) => findAudit(actor, id)));
}

/**
 * The audit that speaks for a label among the conversations that pass `filters`: the one whose population fits best,
 * then the most complete, then the newest. Audits are never pooled, since their draws differ.
 */
export function chooseAudit(audits: StoredAudit[], label: string, filters: Filters = {}): StoredAudit | undefined {
  const usable = audits.filter((audit) => audit.labels.includes(label) && audit.standing.givesRate);
  return least(
    usable,
    (a, b) => misfit(a.filters, filters) - misfit(b.filters, filters) || incompleteness(a) - incompleteness(b),
  );
}

/** The audit of a label that stands for every conversation that the dataset held, if there is one. */
export function wholeAudit(audits: StoredAudit[], label: string): StoredAudit | undefined {
  const whole = audits.filter(
    ({ filters, standing }) => Object.keys(filters).length === 0 && standing.groupsWithoutRate.length === 0,
  );
  return chooseAudit(whole, label);
}

/** 0 if the audit drew from just the wanted conversations, 1 if from those and more, and 2 if it may lack some. */
function misfit(drawnWith: Filters, wanted: Filters): number {
  if (Object.entries(drawnWith).some(([key, value]) => wanted[key] !== value)) return 2;
  if ((drawnWith.from || drawnWith.to) && drawnWith.zone !== wanted.zone) return 2;
  return Object.keys(drawnWith).length === Object.keys(wanted).length ? 0 : 1;
}

function incompleteness({ isRead, standing }: StoredAudit): number {
  if (standing.groupsWithoutRate.length > 0) return 2;
  return isRead ? 0 : 1;
}
