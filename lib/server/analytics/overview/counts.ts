import type { Actor } from "../../access/actor";
import { db, sql } from "../../db/client";
import { matchingTurns } from "../../query/filter";
import { choosesFlags, NO_FILTER, type Selection, selectedScores } from "../../query/selection";

export interface Rates {
  classified: number;
  /** Conversations with at least one flag, by label. */
  flagged: Record<string, number>;
}

/** `flags` is how many flags count in all. */
export async function flaggedRates(
  actor: Actor,
  scope: Omit<Selection, "query">,
  query = NO_FILTER,
): Promise<Rates & { flags: number }> {
  const counted = choosesFlags(query)
    ? sql`SELECT array_agg(DISTINCT f.label) AS labels, count(*) AS flags FROM ${matchingTurns({ ...query, label: undefined })}`
    : sql`SELECT r."flaggedLabels" AS labels, r."flagCount" AS flags`;
  const groups = await db().$queryRaw<{ labels: string[] | null; count: number; flags: number }[]>`
    SELECT CASE r.state WHEN 'classified' THEN coalesce(counted.labels, '{}') END AS labels,
      count(*)::int AS count, sum(counted.flags)::int AS flags
    FROM ${selectedScores(actor, { ...scope, query })} CROSS JOIN LATERAL (${counted}) counted GROUP BY 1`;
  const rates = { classified: 0, flagged: {} as Rates["flagged"], flags: 0 };
  for (const { labels, count, flags } of groups) {
    if (!labels) continue;
    rates.classified += count;
    rates.flags += flags;
    for (const label of labels) rates.flagged[label] = (rates.flagged[label] ?? 0) + count;
  }
  return rates;
}
