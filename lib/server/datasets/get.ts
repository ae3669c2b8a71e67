import type { Actor } from "../access/actor";
import { notFound } from "../errors";
import { findScope } from "../query/dataset";
import { countHidden, type RunScope } from "../query/visibility";
import { describeDatasets } from "./describe";

export type DatasetDetail = Awaited<ReturnType<typeof getDataset>>;

export async function getDataset(actor: Actor, id: string, runId?: string) {
  await findScope(actor, id, runId);
  const hidden = new Map([[id, await countHidden(actor, [id])]]);
  const [dataset] = await describeDatasets(actor, hidden, { id, runId });
  if (!dataset) throw notFound("dataset");
  return dataset;
}

export function scopeOf({ id, run }: DatasetDetail): RunScope {
  return { datasetId: id, runId: run?.id ?? null };
}
