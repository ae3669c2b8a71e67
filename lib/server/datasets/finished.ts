import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { requireNothingHidden } from "../query/visibility";
import { getDataset } from "./get";

/** Datasets that an editor can draw conclusions from: each is classified, at rest, and wholly visible to them. */
export async function finishedDatasets(actor: Actor, ids: string[]) {
  const datasets = [];
  for (const id of new Set(ids)) datasets.push(await getDataset(actor, id));
  requireRole(actor, "editor");
  if (datasets.length === 0) throw new ServiceError("invalid", "Choose a dataset first.");
  await requireNothingHidden(actor, ids);
  const undoing = await db().import.findFirst({
    where: { datasetId: { in: ids }, undoingAt: { not: null } },
    select: { filename: true },
  });
  if (undoing)
    throw new ServiceError("conflict", `The import of ${undoing.filename} is being undone. Wait until it is gone.`);
  return datasets.map(({ run, ...dataset }) => {
    if (dataset.busy)
      throw new ServiceError("conflict", `${dataset.name} is still ${dataset.status}. Wait until it is ready.`);
    if (!run || dataset.results.classified === 0)
      throw new ServiceError("conflict", `${dataset.name} has no classified conversations.`);
    return { ...dataset, run, scope: { datasetId: dataset.id, runId: run.id } };
  });
}

export type FinishedDataset = Awaited<ReturnType<typeof finishedDatasets>>[number];
