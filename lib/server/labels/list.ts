import { findLabel, LABELS } from "@/lib/labels/catalogue";
import type { Label, ShownLabel } from "@/lib/labels/label";
import type { Actor } from "../access/actor";
import { db, type Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { ServiceError } from "../errors";

export type CustomLabel = Label & { version: number; author: string; createdAt: Date; retired?: boolean };

/** Every version of the workspace's own labels, newest first. */
export async function listLabelVersions(
  { workspaceId }: Pick<Actor, "workspaceId">,
  tx: Transaction = db(),
): Promise<CustomLabel[]> {
  const rows = await tx.customLabel.findMany({
    where: { workspaceId },
    orderBy: [{ id: "asc" }, { version: "desc" }],
  });
  return rows.map(({ id, version, author, createdAt, content }) => ({
    ...readJson("CustomLabel.content", content),
    id,
    version,
    author,
    createdAt,
  }));
}

/** The catalogue, and the latest version of each of the workspace's own. */
export async function listLabels(actor: Actor): Promise<ShownLabel[]> {
  return [...LABELS, ...latestVersions(await listLabelVersions(actor))];
}

export function latestVersions(versions: CustomLabel[]): CustomLabel[] {
  return versions.filter(({ id }, place) => id !== versions[place - 1]?.id);
}

export async function requireLabels(actor: Actor, ids: string[]): Promise<ShownLabel[]> {
  const known = ids.every((id) => findLabel(id)) ? LABELS : await listLabels(actor);
  const labels = ids.map((id) => {
    const label = findLabel(id, known);
    if (label) return label;
    throw new ServiceError(
      "not_found",
      `There is no such label. The labels are ${known.map((each) => each.id).join(", ")}.`,
    );
  });
  return [...new Set(labels)];
}

/** For a new run or audit. */
export async function requireOfferedLabels(actor: Actor, ids: string[]): Promise<Label[]> {
  const labels = await requireLabels(actor, ids);
  const retired = labels.find((label) => label.retired);
  if (retired)
    throw new ServiceError("conflict", `“${retired.name}” is retired. Bring it back on the Labels page to use it.`);
  return labels;
}

export async function withoutRetired(actor: Actor, ids: string[]): Promise<string[]> {
  const labels = await listLabels(actor);
  return ids.filter((id) => !findLabel(id, labels)?.retired);
}

/** A filter whose label, if it has one, is known. A misspelt one would match nothing, and pass for a clean result. */
export async function withKnownLabel<Filter extends { label?: string }>(actor: Actor, filter: Filter): Promise<Filter> {
  return filter.label ? { ...filter, label: (await requireLabels(actor, [filter.label]))[0]?.id } : filter;
}
