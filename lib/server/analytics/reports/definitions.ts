import { findLabel } from "@/lib/labels/catalogue";
import { isSameDefinition } from "@/lib/labels/label";
import type { ReportLabel } from "@/lib/report/definitions";
import type { Spec } from "@/lib/report/spec";
import type { Actor } from "../../access/actor";
import { auditsOfDataset, chooseAudit } from "../../audits/choose";
import { definitionsOfRun, otherVersionInAudit, type UsedLabel, withNewer } from "../../labels/definitions";
import { listLabelVersions } from "../../labels/list";
import type { SavedVersion } from "./find";
import type { Source } from "./summaries";

type Workspace = Pick<Actor, "workspaceId">;

/** Each distinct definition behind the sources' flags. */
async function definitionsBehind(workspace: Workspace, sources: Source[], ids: string[]): Promise<ReportLabel[]> {
  const found: (UsedLabel & { datasets: string[] })[] = [];
  for (const source of sources) {
    for (const label of await definitionsOfRun(workspace, source.runId)) {
      const known = found.find((other) => other.id === label.id && isSameDefinition(other, label));
      if (known) known.datasets.push(source.name);
      else if (ids.includes(label.id)) found.push({ ...label, datasets: [source.name] });
    }
  }
  return found.map(({ id, name, version, definition, datasets }) => ({ id, name, version, definition, datasets }));
}

/** What a new report keeps of the workspace's own labels. */
export async function freezeDefinitions(actor: Actor, sources: Source[], spec: Spec): Promise<ReportLabel[]> {
  const labels = await definitionsBehind(actor, sources, spec.labels);
  for (const label of labels) {
    for (const { datasetId, runId } of sources.filter(({ name }) => label.datasets.includes(name))) {
      const audit = chooseAudit(await auditsOfDataset(actor, datasetId), label.id, spec.filters);
      if (audit) label.auditVersion ??= await otherVersionInAudit(actor, audit.id, runId, label.id);
    }
  }
  return labels;
}

/**
 * Marks the definitions that have since been replaced. A report from before definitions were kept may name the wrong one,
 * so its own are looked up from its runs, while those exist.
 */
export async function withNewerDefinitions(workspace: Workspace, version: SavedVersion): Promise<SavedVersion> {
  const { spec, provenance } = version.data;
  if (spec.labels.every((id) => findLabel(id))) return version;
  const all = await listLabelVersions(workspace);
  const kept = provenance.labels ?? (await definitionsBehind(workspace, version.sources, spec.labels));
  const labels = kept.map((label) => {
    const saved = all.find(({ id, version }) => id === label.id && version === label.version);
    return { ...label, newerVersion: saved && withNewer(saved, all).newerVersion };
  });
  const definition = labels.find(({ id }) => id === spec.primary)?.definition ?? provenance.definition;
  return { ...version, data: { ...version.data, provenance: { ...provenance, definition, labels } } };
}
