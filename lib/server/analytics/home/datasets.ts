import { CANCELLED } from "@/lib/llm/budget";
import type { Actor } from "../../access/actor";
import { datasetStatus, isBusy } from "../../datasets/status";
import { sql } from "../../db/client";
import type { ImportState } from "../../db/generated/enums";
import { queryWithoutJit } from "../../db/without-jit";
import { type ExperimentProgress, progressIn } from "../../query/experiment";

interface Row {
  id: string;
  name: string;
  isSample: boolean;
  isReplay: boolean;
  createdAt: Date;
  runId: string | null;
  /** The labels that the main run scores. */
  scored: string[];
  /** When the main run began, unless it is the first. */
  rerunAt: Date | null;
  servedAt: Date | null;
  importedAt: Date | null;
  lastTurnAt: Date | null;
  conversations: number;
  importStates: ImportState[];
  tracesWait: boolean;
  /** Those whose notice nobody has dismissed. */
  failedImports: number;
  pending: number;
  pendingLive: number;
  hasWaitingTurns: boolean;
  failed: number;
  obstacle: string | null;
  experiment: ExperimentProgress | null;
  stoppedRun: { id: string; why: string } | null;
}

export type DatasetState = Awaited<ReturnType<typeof datasetStates>>[number];

/** How the work on every dataset stands, newest first. It is one query, and reads no result. */
export async function datasetStates({ workspaceId }: Actor) {
  const rows = await queryWithoutJit<Row>(sql`
    SELECT d.id, d.name, d."isSample", d."createdAt", run.id AS "runId", run."servedAt",
      EXISTS (SELECT FROM "Replay" WHERE "datasetId" = d.id) AS "isReplay", ${progressIn(sql`d.id`)} AS experiment,
      (SELECT run."createdAt" FROM "Run" WHERE "datasetId" = d.id AND "createdAt" < run."createdAt" LIMIT 1) AS "rerunAt",
      ARRAY(SELECT jsonb_object_keys(nullif(run.thresholds, 'null'))) AS scored,
      EXISTS (SELECT FROM "Trace" WHERE "datasetId" = d.id AND "waitingSince" IS NOT NULL) AS "tracesWait",
      files."importedAt", files."lastTurnAt", files.conversations, files."importStates", files."failedImports", work.pending, work.failed,
      work."pendingLive", work."hasWaitingTurns",
      coalesce(files.obstacle, CASE WHEN work.pending > 0 THEN run.obstacle END) AS obstacle,
      (SELECT json_build_object('id', judged.id, 'why', j.stopped) FROM "Run" judged JOIN "Judging" j ON j."runId" = judged.id
        WHERE judged."datasetId" = d.id AND j.stopped <> ${CANCELLED} ORDER BY judged."createdAt" DESC LIMIT 1) AS "stoppedRun"
    FROM "Dataset" d LEFT JOIN "Run" run ON run.id = d."currentRunId",
    LATERAL (
      SELECT max("createdAt") FILTER (WHERE added > 0 AND "lastTurnAt" IS NULL) AS "importedAt",
        max("lastTurnAt") AS "lastTurnAt", coalesce(sum(added), 0)::int AS conversations,
        coalesce(array_agg(DISTINCT state::text), '{}') AS "importStates",
        count(*) FILTER (WHERE state = 'failed' AND NOT accepted)::int AS "failedImports",
        min(obstacle) FILTER (WHERE state IN ('queued', 'importing')) AS obstacle
      FROM "Import" WHERE "datasetId" = d.id) files,
    LATERAL (
      SELECT coalesce(sum(count) FILTER (WHERE kind = 'pending'), 0)::int AS pending,
        coalesce(sum(count) FILTER (WHERE kind = 'failed'), 0)::int AS failed,
        coalesce(sum(queued) FILTER (WHERE kind IN ('pending', 'failed')), 0)::int AS "pendingLive",
        coalesce(sum(queued), 0) > 0 AS "hasWaitingTurns"
      FROM "Tally" WHERE "ownerId" = run.id) work
    WHERE d."workspaceId" = ${workspaceId} ORDER BY d."createdAt" DESC`);
  return rows.map(({ importStates, tracesWait, pendingLive, hasWaitingTurns, ...row }) => {
    const imports = importStates.map((state) => ({ state }));
    const status = datasetStatus({
      imports,
      tracesWait,
      conversations: row.conversations,
      results: row,
      hasWaitingTurns,
      experiment: row.experiment,
    });
    return { ...row, status, busy: isBusy(imports, row.pending, pendingLive, row.experiment) };
  });
}
