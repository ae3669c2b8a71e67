import { groups, sum } from "d3-array";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { findAudit, type StoredAudit } from "./find";

export type AuditDetail = Awaited<ReturnType<typeof getAudit>>;

export async function getAudit(actor: Actor, id: string) {
  const audit = await findAudit(actor, id);
  const { labels, groupBy, seed, hidePrompts, closedAt, createdAt, items } = audit;
  const unread = closedAt ? [] : items.filter((item) => !item.submittedAt);
  const mine = unread.filter((item) => item.userId === actor.userId).length;
  return {
    id,
    labels,
    groupBy,
    filters: audit.filters,
    seed,
    hidePrompts,
    createdAt,
    state: audit.state,
    size: sum(audit.strata, (stratum) => stratum.drawn),
    deleted: audit.deleted,
    readings: items.length,
    submitted: items.filter((item) => item.submittedAt).length,
    notBlind: items.filter((item) => item.notBlind && item.submittedAt).length,
    notBlindUnread: unread.filter((item) => item.notBlind).length,
    standing: {
      ...audit.standing,
      groupsWithoutRate: audit.standing.groupsWithoutRate.map((group) => (mine > 0 ? null : group)),
    },
    report: reportRequestOf(audit),
    /** How many the caller has still to read. */
    mine,
    sources: audit.sources.map(({ runId, run: { dataset, ...run } }) => ({
      dataset,
      run: { id: runId, ...run, thresholds: readJson("Run.thresholds", run.thresholds) },
    })),
    reviewers: groups(items, (item) => item.userId)
      .map(([userId, own]) => ({
        id: userId,
        name: own[0]?.user?.name ?? null,
        assigned: own.length,
        submitted: own.filter((item) => item.submittedAt).length,
      }))
      .sort((a, b) => (a.name ?? "").localeCompare(b.name ?? "")),
    // What is left in each stratum would tell a reviewer the group and flags of their last conversations.
    strata: mine > 0 ? null : audit.strata.filter(({ population }) => population > 0),
  };
}

/** The request for the report that an audit checks. */
export function reportRequestOf({ sources, labels, groupBy, filters }: StoredAudit) {
  return { datasetIds: sources.map(({ run }) => run.dataset.id), labels, by: groupBy, filters };
}

export async function listAudits(actor: Actor): Promise<AuditDetail[]> {
  const audits = await db().audit.findMany({
    where: { workspaceId: actor.workspaceId },
    orderBy: { createdAt: "desc" },
    select: { id: true },
  });
  return Promise.all(audits.map(({ id }) => getAudit(actor, id)));
}
