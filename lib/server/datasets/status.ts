import type { Transaction } from "../db/client";
import type { ImportState, ResultState } from "../db/generated/enums";
import type { ExperimentProgress } from "../query/experiment";
import { isActive } from "../query/import-states";

export type DatasetStatus = "empty" | "importing" | "classifying" | "ready" | "failed";
export type ResultCounts = Record<ResultState, number>;

/** What a run has yet to do with turns that came live or later. */
export interface Arrivals {
  /** Turns that a worker is to read. */
  waitingTurns: number;
  /** Of the pending conversations, those that wait with them. */
  pending: number;
  /** Classified conversations with new turns that no worker is to read. */
  behind: number;
}

export async function countResults(tx: Transaction, runId: string | null) {
  const groups = await tx.$queryRaw<
    { state: ResultState; count: number; queued: number; turns: number; behind: number }[]
  >`
    SELECT state, count(*)::int AS count, count("queuedAt")::int AS queued,
      coalesce(sum("unreadTurns") FILTER (WHERE "queuedAt" IS NOT NULL), 0)::int AS turns,
      count(*) FILTER (WHERE "unreadTurns" > 0 AND "queuedAt" IS NULL)::int AS behind
    FROM "Result" WHERE "runId" = ${runId} GROUP BY 1`;
  const results: ResultCounts = { pending: 0, classified: 0, unclassified: 0, failed: 0 };
  const arrivals: Arrivals = { waitingTurns: 0, pending: 0, behind: 0 };
  for (const { state, count, queued, turns, behind } of groups) {
    results[state] = count;
    arrivals.waitingTurns += turns;
    if (state === "pending") arrivals.pending = queued;
    if (state === "classified") arrivals.behind = behind;
  }
  return { results, arrivals };
}

/** Whether spans have arrived that are not yet turns. */
export async function haveWaitingTraces(tx: Transaction, datasetId: string): Promise<boolean> {
  return (
    (await tx.trace.findFirst({ where: { datasetId, waitingSince: { not: null } }, select: { id: true } })) !== null
  );
}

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

/** What holds up a dataset's files, or a run that has conversations waiting. */
export async function findObstacle(tx: Transaction, datasetId: string, runId: string | null): Promise<string | null> {
  const [found] = await tx.$queryRaw<{ obstacle: string }[]>`
    SELECT obstacle FROM "Import" WHERE "datasetId" = ${datasetId} AND state IN ('queued', 'importing') AND obstacle IS NOT NULL
    UNION ALL SELECT obstacle FROM "TraceFeed" WHERE id = ${datasetId} AND obstacle IS NOT NULL
    UNION ALL SELECT obstacle FROM "Experiment" WHERE "datasetId" = ${datasetId} AND obstacle IS NOT NULL
    UNION ALL SELECT obstacle FROM "Run" WHERE id = ${runId} AND obstacle IS NOT NULL
      AND EXISTS (SELECT FROM "Result" WHERE "runId" = ${runId} AND (state = 'pending' OR "queuedAt" IS NOT NULL))`;
  return found?.obstacle ?? null;
}
