import type { Transaction } from "../db/client";
import type { ImportState, ResultState } from "../db/generated/enums";
import { isActive } from "../query/import-states";

export type DatasetStatus = "empty" | "importing" | "classifying" | "ready" | "failed";
export type ResultCounts = Record<ResultState, number>;

export async function countResults(tx: Transaction, runId: string | null): Promise<ResultCounts> {
  const counts = { pending: 0, classified: 0, unclassified: 0, failed: 0 };
  const groups = runId ? await tx.result.groupBy({ by: ["state"], where: { runId }, _count: true }) : [];
  for (const group of groups) counts[group.state] = group._count;
  return counts;
}

/** Never stored, so it cannot disagree with the rows that describe the work. */
export function datasetStatus(rows: {
  imports: { state: ImportState }[];
  conversations: number;
  results: Pick<ResultCounts, "pending" | "failed">;
}): DatasetStatus {
  if (rows.imports.some((file) => isActive(file.state))) return "importing";
  if (rows.results.pending > 0) return "classifying";
  if (rows.conversations > 0) return rows.results.failed === rows.conversations ? "failed" : "ready";
  return rows.imports.some((file) => file.state === "failed") ? "failed" : "empty";
}

/** What holds up a dataset's files, or a run that has conversations waiting. */
export async function findObstacle(tx: Transaction, datasetId: string, runId: string | null): Promise<string | null> {
  const [found] = await tx.$queryRaw<{ obstacle: string }[]>`
    SELECT obstacle FROM "Import" WHERE "datasetId" = ${datasetId} AND state IN ('queued', 'importing') AND obstacle IS NOT NULL
    UNION ALL SELECT obstacle FROM "Run" WHERE id = ${runId} AND obstacle IS NOT NULL
      AND EXISTS (SELECT FROM "Result" WHERE "runId" = ${runId} AND state = 'pending')`;
  return found?.obstacle ?? null;
}
