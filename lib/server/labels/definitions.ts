// Which version of a workspace's own label a run's flags, or an audit's readings, were made with.
import { findLabel } from "@/lib/labels/catalogue";
import { isSameDefinition } from "@/lib/labels/label";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { type CustomLabel, listLabelVersions } from "./list";

type Workspace = Pick<Actor, "workspaceId">;
export type UsedLabel = CustomLabel & { newerVersion?: number };

/** The workspace's own labels that a run scores, as they were defined for it. */
export async function definitionsOfRun(workspace: Workspace, runId?: string | null): Promise<UsedLabel[]> {
  if (!runId) return [];
  const run = await db().run.findFirst({
    where: { id: runId, dataset: { workspaceId: workspace.workspaceId } },
    select: { thresholds: true, tuning: true, createdAt: true, tunedVersion: { select: { createdAt: true } } },
  });
  const ids = Object.keys(readJson("Run.thresholds", run?.thresholds ?? null) ?? {}).filter((id) => !findLabel(id));
  if (!run || ids.length === 0) return [];

  const { judgeRunIds = [], datasetIds = [] } = readJson("Run.tuning", run.tuning) ?? {};
  const judgings = await db().judging.findMany({
    where: { runId: { in: [runId, ...judgeRunIds] } },
    orderBy: { run: { createdAt: "desc" } },
    select: { labels: true },
  });
  const asked = judgings.flatMap(({ labels }) => readJson("Judging.labels", labels));
  const all = await listLabelVersions(workspace);
  const learnedAt = run.tunedVersion?.createdAt ?? run.createdAt;
  const used: UsedLabel[] = [];
  for (const id of ids) {
    const versions = all.filter((label) => label.id === id);
    const ofJudge = findLabel(id, asked);
    // A tuned classifier reads no definition. It has the one that its judge was given, or that people last answered under.
    const version = ofJudge
      ? versionAt(
          learnedAt,
          versions.filter((each) => isSameDefinition(each, ofJudge)),
        )
      : versionAt(await lastTaught(id, datasetIds, learnedAt), versions);
    if (version) used.push(withNewer(version, all));
  }
  return used;
}

/** An audit checks flags, so its readers get those flags' definitions. A label that no run scored is as it stood that day. */
export async function definitionsOfAudit(workspace: Workspace, auditId: string): Promise<UsedLabel[]> {
  const audit = await db().audit.findFirst({
    where: { id: auditId, workspaceId: workspace.workspaceId },
    select: { labels: true, createdAt: true, sources: { select: { runId: true }, orderBy: { runId: "asc" } } },
  });
  if (!audit || audit.labels.every((id) => findLabel(id))) return [];
  const ofRuns = (await Promise.all(audit.sources.map(({ runId }) => definitionsOfRun(workspace, runId)))).flat();
  const all = await listLabelVersions(workspace);
  return audit.labels.flatMap((id) => {
    const version =
      ofRuns.find((label) => label.id === id) ??
      versionAt(
        audit.createdAt,
        all.filter((label) => label.id === id),
      );
    return version ? [withNewer(version, all)] : [];
  });
}

/** The ids of the labels that these runs do not all define alike. */
export async function definedDifferently(workspace: Workspace, runIds: (string | null)[]): Promise<string[]> {
  const used = (await Promise.all(runIds.map((id) => definitionsOfRun(workspace, id)))).flat();
  const differing = used.filter((one) => used.some((other) => other.id === one.id && !isSameDefinition(one, other)));
  return [...new Set(differing.map(({ id }) => id))];
}

/** The version that an audit's readers had, if the run's flags were made with another definition. */
export async function otherVersionInAudit(workspace: Workspace, auditId: string, runId: string | null, label: string) {
  if (findLabel(label)) return undefined;
  const read = (await definitionsOfAudit(workspace, auditId)).find(({ id }) => id === label);
  const flagged = (await definitionsOfRun(workspace, runId)).find(({ id }) => id === label);
  return read && flagged && !isSameDefinition(read, flagged) ? read.version : undefined;
}

export function withNewer(label: CustomLabel, newestFirst: CustomLabel[]): UsedLabel {
  const latest = newestFirst.find(({ id }) => id === label.id) ?? label;
  return { ...label, newerVersion: isSameDefinition(label, latest) ? undefined : latest.version };
}

function versionAt(time: Date, newestFirst: CustomLabel[]): CustomLabel | undefined {
  return newestFirst.find(({ createdAt }) => createdAt <= time) ?? newestFirst.at(-1);
}

async function lastTaught(label: string, datasetIds: string[], learnedAt: Date): Promise<Date> {
  const { _max: last } = await db().verdict.aggregate({
    where: {
      label,
      auditId: null,
      createdAt: { lte: learnedAt },
      turn: { conversation: { datasetId: { in: datasetIds } } },
    },
    _max: { createdAt: true },
  });
  return last.createdAt ?? learnedAt;
}
