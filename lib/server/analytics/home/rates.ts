import { LRUCache } from "lru-cache";
import type { Actor } from "../../access/actor";
import { db } from "../../db/client";
import { countHiddenByDataset, visibleResults } from "../../query/visibility";
import type { DatasetState } from "./datasets";

export interface MainRates {
  classified: number;
  /** Conversations with at least one flag, by label. */
  flagged: Record<string, number>;
  flags: number;
}

const kept = new LRUCache<string, MainRates>({ max: 5000 });

/**
 * The main runs' rates, by dataset. Those of a dataset at rest are kept for as long as its state is the same. Someone
 * from whom some of its conversations are hidden neither reads nor leaves any.
 */
export async function mainRates(actor: Actor, datasets: DatasetState[], hidden: Map<string, number>) {
  const rates = new Map<string, MainRates>();
  const canKeep = ({ id, busy, status }: DatasetState) => !busy && status !== "classifying" && !hidden.has(id);
  for (const dataset of datasets) {
    const known = canKeep(dataset) && kept.get(JSON.stringify(dataset));
    if (known) rates.set(dataset.id, known);
  }
  const missing = datasets.filter(({ id }) => !rates.has(id));
  const counted = await countByRun(
    actor,
    missing.flatMap(({ runId }) => runId ?? []),
  );
  // An audit that began meanwhile may have left conversations out of the counts.
  const hiddenSince = missing.length > 0 ? await countHiddenByDataset(actor) : hidden;
  for (const dataset of missing) {
    const own = counted.get(dataset.runId ?? "") ?? noRates();
    rates.set(dataset.id, own);
    if (canKeep(dataset) && !hiddenSince.has(dataset.id)) kept.set(JSON.stringify(dataset), own);
  }
  return rates;
}

export function noRates(): MainRates {
  return { classified: 0, flagged: {}, flags: 0 };
}

async function countByRun(actor: Actor, runIds: string[]) {
  const byRun = new Map<string, MainRates>();
  if (runIds.length === 0) return byRun;
  const groups = await db().$queryRaw<{ runId: string; labels: string[] | null; count: number; flags: number }[]>`
    SELECT r."runId", r."flaggedLabels" AS labels, count(*)::int AS count, sum(r."flagCount")::int AS flags
    FROM ${visibleResults(actor, runIds)} WHERE r.state = 'classified' GROUP BY 1, 2`;
  for (const { runId, labels, count, flags } of groups) {
    const rates = byRun.get(runId) ?? noRates();
    rates.classified += count;
    rates.flags += flags;
    for (const label of labels ?? []) rates.flagged[label] = (rates.flagged[label] ?? 0) + count;
    byRun.set(runId, rates);
  }
  return byRun;
}
