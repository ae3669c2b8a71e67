import { index } from "d3-array";
import type { Person } from "../../access/actor";
import { db, type Sql, sql } from "../../db/client";
import { queryWithoutJit } from "../../db/without-jit";
import { isOpenDispute, rulingRows, verdictCounts } from "../../query/rulings";
import { visibleConversations } from "../../query/visibility";

const byDataset = <Row extends { datasetId: string }>(rows: Row[]) => index(rows, (row) => row.datasetId);

/** As `c`, the conversations that a query names and the actor may see. OFFSET 0 makes it one look-up for each. */
function visibleAmong(actor: Person, ids: Sql): Sql {
  return sql`(${ids}) named(id)
    CROSS JOIN LATERAL (SELECT c.id, c."datasetId" FROM ${visibleConversations(actor)} WHERE c.id = named.id OFFSET 0) c`;
}

/** When each dataset last had a verdict, and how many of its main run's flags the actor has judged. */
export async function verdictActivity(actor: Person) {
  return byDataset(
    await queryWithoutJit<{ datasetId: string; at: Date; judged: number }>(sql`
      SELECT c."datasetId", max(v."createdAt") AS at,
        count(DISTINCT (v."conversationId", v."turnIndex", v.label)) FILTER (
          WHERE v."userId" = ${actor.userId} AND NOT v.decides AND ${verdictCounts} AND EXISTS (
            SELECT FROM "Flag" f WHERE f."runId" = (SELECT "currentRunId" FROM "Dataset" WHERE id = c."datasetId")
              AND f."conversationId" = c.id AND f.turn = v."turnIndex" AND f.label = v.label))::int AS judged
      FROM ${visibleAmong(actor, sql`SELECT DISTINCT "conversationId" FROM "Verdict"`)}
      JOIN "Verdict" v ON v."conversationId" = c.id GROUP BY 1`),
  );
}

export async function openDisputes(actor: Person) {
  // Rulings are slow to work out, so only conversations whose verdicts ever differed or doubted get them.
  const differed = sql`
    SELECT DISTINCT "conversationId" FROM "Verdict" GROUP BY "conversationId", "turnIndex", label
    HAVING min(value) <> max(value) OR bool_or(value = 'unsure')`;
  return byDataset(
    await queryWithoutJit<{ datasetId: string; count: number }>(sql`
      WITH doubted AS MATERIALIZED (
        SELECT c.id, c."datasetId" FROM ${visibleAmong(actor, differed)})
      SELECT c."datasetId", count(*)::int AS count FROM doubted c CROSS JOIN LATERAL ${rulingRows} ruling
      WHERE ${isOpenDispute} GROUP BY 1`),
  );
}

export interface AuditActivity {
  id: string;
  datasetIds: string[];
  isOpen: boolean;
  /** How many conversations the actor has still to read. */
  mine: number;
  createdAt: Date;
  readAt: Date | null;
}

/** Newest first. */
export function auditActivity({ workspaceId, userId }: Person) {
  return db().$queryRaw<AuditActivity[]>`
    SELECT a.id, a."createdAt", max(item."submittedAt") AS "readAt",
      ARRAY(SELECT run."datasetId" FROM "AuditSource" s JOIN "Run" run ON run.id = s."runId" WHERE s."auditId" = a.id) AS "datasetIds",
      a."closedAt" IS NULL AND bool_or(item."submittedAt" IS NULL) AS "isOpen",
      count(*) FILTER (WHERE a."closedAt" IS NULL AND item."submittedAt" IS NULL AND item."userId" = ${userId})::int AS mine
    FROM "Audit" a JOIN "AuditItem" item ON item."auditId" = a.id
    WHERE a."workspaceId" = ${workspaceId} GROUP BY a.id ORDER BY a."createdAt" DESC`;
}

/** The report on each dataset that was saved last. */
export async function latestReports({ workspaceId }: Person) {
  return byDataset(
    await db().$queryRaw<{ datasetId: string; id: string; runId: string; at: Date }[]>`
      SELECT DISTINCT ON (source."datasetId") source."datasetId", source."runId", report.id, v."createdAt" AS at
      FROM "Report" report JOIN "ReportVersion" v ON v."reportId" = report.id,
        jsonb_to_recordset(v.sources) source("datasetId" text, "runId" text)
      WHERE report."workspaceId" = ${workspaceId} ORDER BY source."datasetId", v."createdAt" DESC`,
  );
}
