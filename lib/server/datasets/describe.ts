import { sum } from "d3-array";
import type { Actor } from "../access/actor";
import { db, sql, type Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { JIT_OFF } from "../db/without-jit";
import { listImports } from "../imports/list";
import { type ExperimentProgress, progressIn } from "../query/experiment";
import { readTallies } from "../query/tallies";
import { listRuns } from "../runs/list";
import { datasetStatus, isBusy, isChanging, obstacleOf } from "./status";

interface Row {
  id: string;
  name: string;
  isSample: boolean;
  roles: unknown;
  createdAt: Date;
  keepDays: number | null;
  mask: boolean;
  currentRunId: string | null;
  runId: string | null;
  /** Whether spans have arrived that are not yet turns. */
  tracesWait: boolean;
  experiment: ExperimentProgress | null;
  obstacle: string | null;
  openAudits: number;
  replay: { sent: number; playing: boolean } | null;
}

type Only = { id: string; runId?: string };

/** The workspace's datasets, newest first, or only one. The number of queries does not grow with them. */
export function describeDatasets(actor: Actor, hidden: Map<string, number>, only?: Only) {
  // One snapshot: between two reads, work could move from import to classification and look finished.
  return db().$transaction(
    async (tx) => {
      if (!only) await tx.$queryRaw(JIT_OFF);
      const rows = await readRows(tx, actor, only);
      const ids = rows.map(({ id }) => id);
      const importsOf = await listImports(tx, ids);
      const runsOf = await listRuns(tx, ids);
      const scopes = rows.map(({ id, runId }) => ({ datasetId: id, runId }));
      const tallyOf = await readTallies(actor, scopes, tx);
      return rows.map(({ runId, tracesWait, ...row }) => {
        const { id, experiment } = row;
        const imports = importsOf.get(id) ?? [];
        const runs = runsOf.get(id) ?? [];
        const { results, waitingTurns, pendingLive, behind } = tallyOf({ datasetId: id, runId });
        const conversations = sum(imports, (file) => file.added);
        const hasWaitingTurns = waitingTurns > 0;
        const status = datasetStatus({ imports, tracesWait, conversations, results, hasWaitingTurns, experiment });
        const busy = isBusy(imports, results.pending, pendingLive, experiment);
        return {
          ...row,
          roles: readJson("Dataset.roles", row.roles),
          status,
          busy,
          obstacle: isChanging({ busy, status }) ? row.obstacle : (experiment?.why ?? null),
          conversations,
          turns: sum(imports, (file) => file.turns),
          hidden: hidden.get(id) ?? 0,
          results,
          waitingTurns,
          behind,
          run: runs.find((each) => each.id === runId) ?? null,
          runs,
          imports,
        };
      });
    },
    { isolationLevel: "RepeatableRead" },
  );
}

function readRows(tx: Transaction, { workspaceId }: Actor, only?: Only): Promise<Row[]> {
  const runId = sql`coalesce(${only?.runId ?? null}::text, d."currentRunId")`;
  return tx.$queryRaw<Row[]>`
    SELECT d.id, d.name, d."isSample", d.roles, d."createdAt", d."keepDays", d.mask, d."currentRunId", ${runId} AS "runId",
      EXISTS (SELECT FROM "Trace" WHERE "datasetId" = d.id AND "waitingSince" IS NOT NULL) AS "tracesWait",
      ${progressIn(sql`d.id`)} AS experiment, ${obstacleOf(sql`d.id`, runId)} AS obstacle,
      (SELECT count(*)::int FROM "Audit" a WHERE a."closedAt" IS NULL
        AND a.id IN (SELECT s."auditId" FROM "AuditSource" s JOIN "Run" run ON run.id = s."runId" WHERE run."datasetId" = d.id)
        AND EXISTS (SELECT FROM "AuditItem" WHERE "auditId" = a.id AND "submittedAt" IS NULL)) AS "openAudits",
      (SELECT json_build_object('sent', sent, 'playing', playing) FROM "Replay" WHERE "datasetId" = d.id) AS replay
    FROM "Dataset" d WHERE d."workspaceId" = ${workspaceId} AND ${only ? sql`d.id = ${only.id}` : sql`TRUE`}
    ORDER BY d."createdAt" DESC`;
}
