import { type Sql, sql } from "../db/client";
import type { ImportState, ResultState } from "../db/generated/enums";
import type { ExperimentProgress } from "../query/experiment";
import { isActive } from "../query/import-states";

export type DatasetStatus = "empty" | "importing" | "classifying" | "ready" | "failed";
export type ResultCounts = Record<ResultState, number>;

/** Never stored, so it cannot disagree with the rows that describe the work. */
export function datasetStatus(rows: {
  imports: { state: ImportState }[];
  tracesWait: boolean;
  conversations: number;
  results: Pick<ResultCounts, "pending" | "failed">;
  hasWaitingTurns: boolean;
  experiment?: ExperimentProgress | null;
}): DatasetStatus {
  const state = rows.experiment?.state;
  if (rows.tracesWait || rows.imports.some((file) => isActive(file.state))) return "importing";
  if (state === "playing" || state === "paused") return "importing";
  if (rows.results.pending > 0 || rows.hasWaitingTurns || state === "scoring") return "classifying";
  // Nobody chose these stops, so a client that waits for the end must be told.
  if (state === "capped" || state === "broken" || state === "failed") return "failed";
  if (rows.conversations > 0) return rows.results.failed === rows.conversations ? "failed" : "ready";
  return rows.imports.some((file) => file.state === "failed") ? "failed" : "empty";
}

/** Live turns and spans alone do not make a dataset busy, since some always wait, and reports and audits could never begin. */
export function isBusy(
  imports: { state: ImportState }[],
  pending: number,
  pendingLive: number,
  experiment?: ExperimentProgress | null,
): boolean {
  return imports.some((file) => isActive(file.state)) || pending > pendingLive || experiment?.state === "playing";
}

/** Whether work is changing what a summary of it would say. */
export function isChanging({ busy, status }: { busy: boolean; status: DatasetStatus }): boolean {
  return busy || status === "classifying";
}

/** What holds up a dataset's files, or a run that has conversations waiting. */
export function obstacleOf(datasetId: Sql, runId: Sql): Sql {
  return sql`(
    SELECT obstacle FROM "Import" WHERE "datasetId" = ${datasetId} AND state IN ('queued', 'importing') AND obstacle IS NOT NULL
    UNION ALL SELECT obstacle FROM "TraceFeed" WHERE id = ${datasetId} AND obstacle IS NOT NULL
    UNION ALL SELECT obstacle FROM "Experiment" WHERE "datasetId" = ${datasetId} AND obstacle IS NOT NULL
    UNION ALL SELECT obstacle FROM "Run" WHERE id = ${runId} AND obstacle IS NOT NULL AND (
      SELECT sum(CASE kind WHEN 'pending' THEN count ELSE queued END) FROM "Tally" WHERE "ownerId" = "Run".id) > 0
    LIMIT 1)`;
}
