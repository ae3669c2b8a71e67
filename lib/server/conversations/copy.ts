import { Prisma, type Sql, sql, type Transaction } from "../db/client";

export interface Copy {
  source: string;
  target: string;
  /** If the two differ, how many turns they have in common. Then only the verdicts on those are copied. */
  common?: number;
}

const UNCLAIMED = sql`'{"attempts": 0, "leaseId": null, "leaseUntil": null}'::jsonb`;

function pairsOf(copies: Copy[]): Sql {
  return sql`json_to_recordset(${JSON.stringify(copies)}::json) AS pair(source text, target text, common int)`;
}

/** The sources' rows in a table as `copy`, moved to their targets. It names no column, so that none can be forgotten. */
function rowsOf(table: Prisma.ModelName, copies: Copy[]): Sql {
  return sql`${pairsOf(copies)} JOIN ${Prisma.raw(`"${table}"`)} original ON original."conversationId" = pair.source,
    jsonb_populate_record(original, jsonb_build_object('conversationId', pair.target) || ${UNCLAIMED}) copy`;
}

/** Makes each target, with its source's text. */
export async function copyConversations(tx: Transaction, copies: Copy[], importId: string, tagDigest: Sql) {
  await tx.$executeRaw`
    INSERT INTO "Conversation"
      (id, "importId", "tagDigest", "datasetId", "externalId", fingerprint, metadata, agents, "asImported", lanes, "turnCount", bytes, "startedAt", "startedFrom", "grownAt")
    SELECT pair.target, ${importId}, ${tagDigest}, "datasetId", "externalId",
      coalesce((SELECT e.fingerprint FROM "Extent" e WHERE e."importId" = ${importId} AND e."conversationId" = pair.source), fingerprint),
      metadata, agents, "asImported", lanes, "turnCount", bytes, "startedAt", "startedFrom", "grownAt"
    FROM ${pairsOf(copies)} JOIN "Conversation" ON id = pair.source ORDER BY position`;
  await tx.$executeRaw`INSERT INTO "Turn" SELECT copy.* FROM ${rowsOf("Turn", copies)}`;
  await tx.$executeRaw`INSERT INTO "Extent" SELECT copy.* FROM ${rowsOf("Extent", copies)} WHERE copy."importId" = ${importId}`;
  await tx.$executeRaw`INSERT INTO "SearchBloom" SELECT copy.* FROM ${rowsOf("SearchBloom", copies)}`;
}

/** Gives each target the scores, vectors and verdicts that it lacks. An audit's readings stay with what it drew. */
export async function copyFindings(tx: Transaction, copies: Copy[]): Promise<void> {
  const alike = copies.filter(({ common }) => common === undefined);
  await tx.$executeRaw`
    WITH results AS (
      INSERT INTO "Result" SELECT copy.* FROM ${rowsOf("Result", alike)}
      ON CONFLICT DO NOTHING RETURNING "runId", "conversationId")
    INSERT INTO "Flag" SELECT copy.* FROM ${rowsOf("Flag", alike)}
    WHERE (copy."runId", copy."conversationId") IN (SELECT * FROM results)`;
  await tx.$executeRaw`INSERT INTO "Vectors" SELECT copy.* FROM ${rowsOf("Vectors", alike)} ON CONFLICT DO NOTHING`;
  // The verdict with the highest id counts, so they are numbered in their order, and none goes over a later one.
  await tx.$executeRaw`
    WITH lacking AS MATERIALIZED (
      SELECT copy AS verdict, nextval(pg_get_serial_sequence('"Verdict"', 'id')) AS id FROM ${rowsOf("Verdict", copies)}
      WHERE copy."auditId" IS NULL AND coalesce(copy."turnIndex" < pair.common, TRUE) AND NOT EXISTS (
        SELECT FROM "Verdict" known WHERE known."auditId" IS NULL AND known."createdAt" >= copy."createdAt"
          AND (known."conversationId", known."turnIndex", known.label, known."userId", known.decides)
            = (copy."conversationId", copy."turnIndex", copy.label, copy."userId", copy.decides))
      ORDER BY original.id)
    INSERT INTO "Verdict"
    SELECT numbered.* FROM lacking, jsonb_populate_record(verdict, jsonb_build_object('id', lacking.id)) numbered`;
}
