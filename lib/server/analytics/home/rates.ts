import type { Actor } from "../../access/actor";
import { db } from "../../db/client";
import { ratesOf, readTallies } from "../../query/tallies";
import { visibleResults } from "../../query/visibility";
import type { DatasetState } from "./datasets";

export interface MainRates {
  classified: number;
  /** Conversations with at least one flag, by label. */
  flagged: Record<string, number>;
  flags: number;
}

/** The main runs' rates, by dataset. They are counted afresh only where conversations are hidden from the actor. */
export async function mainRates(actor: Actor, datasets: DatasetState[], hidden: Map<string, number>) {
  const scopes = datasets.map(({ id, runId }) => ({ datasetId: id, runId }));
  const tallyOf = await readTallies(actor, scopes);
  const counted = await countByRun(
    actor,
    datasets.flatMap(({ id, runId }) => (runId && hidden.has(id) ? runId : [])),
  );
  return new Map<string, MainRates>(
    scopes.map((scope) => [
      scope.datasetId,
      hidden.has(scope.datasetId) ? (counted.get(scope.runId ?? "") ?? noRates()) : ratesOf(tallyOf(scope)),
    ]),
  );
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
