import { FREE_CLASSIFIERS } from "@/lib/classify/registry";
import { db, Prisma, type Sql, sql } from "../db/client";
import { BIN } from "../query/dataset";
import { SMALL_FILE_BYTES } from "../query/import-states";
import { isSweepDue } from "../retention/sweep";

/** When nothing records how long a piece of work has waited. */
const UNKNOWN = sql`NULL::timestamptz`;

const files = (size: Sql) => sql`SELECT "createdAt" FROM "Import" WHERE state IN ('queued', 'importing') AND ${size}`;

/** Run by run, so that only waiting results are read. */
const results = (runs: Sql, waits: Sql, since: Sql) => sql`
  SELECT waiting.* FROM "Run" run LEFT JOIN "Judging" judging ON judging."runId" = run.id,
    LATERAL (SELECT ${since} FROM "Result" result WHERE result."runId" = run.id AND ${waits} OFFSET 0) waiting
  WHERE ${runs}`;
const unscored = (runs: Sql) =>
  results(
    runs,
    sql`state = 'pending' AND "queuedAt" IS NULL`,
    sql`greatest(run."createdAt", (SELECT "arrivedAt" FROM "Conversation" WHERE id = result."conversationId"))`,
  );
const isFree = sql`run.classifier = ANY(${FREE_CLASSIFIERS})`;

/** For each of the worker's queues, a row for each piece of work that waits or is under way, with the time it fell due. */
const BACKLOGS: Record<string, Sql> = {
  import: files(sql`bytes > ${SMALL_FILE_BYTES}`),
  "import-small": files(sql`bytes <= ${SMALL_FILE_BYTES}`),
  traces: sql`SELECT "dueAt" FROM "TraceFeed" feed,
    LATERAL (SELECT "dueAt" FROM "Trace" WHERE "datasetId" = feed.id AND "dueAt" <= now() OFFSET 0) due`,
  classify: unscored(isFree),
  live: results(isFree, sql`"queuedAt" IS NOT NULL`, sql`"queuedAt"`),
  judge: unscored(sql`NOT judging.batch AND judging.teach IS NULL`),
  "judge-batches": unscored(sql`judging.batch`),
  "judge-teaching": unscored(sql`NOT judging.batch AND judging.teach IS NOT NULL`),
  experiments: sql`SELECT e."createdAt" FROM "Experiment" e JOIN "Trial" ON "experimentId" = e.id
    WHERE stopped IS NULL AND state = 'waiting'`,
  "experiment-ends": sql`SELECT ${UNKNOWN} FROM "Experiment" e
    WHERE "finishedAt" IS NULL AND NOT EXISTS (SELECT FROM "Trial" WHERE "experimentId" = e.id AND state = 'waiting')`,
  replay: sql`SELECT ${UNKNOWN} FROM "Replay" WHERE playing`,
  fit: sql`SELECT "createdAt" FROM "Fitting" WHERE answer IS NULL AND error IS NULL`,
  monitors: sql`SELECT "dueAt" FROM "Monitor" WHERE NOT paused AND "dueAt" <= now()`,
  // Those between tries count too, since nobody has had their alert yet.
  webhooks: sql`SELECT "createdAt" FROM "Delivery" WHERE state = 'pending'`,
  vectors: sql`SELECT ${UNKNOWN} FROM "Vectors" WHERE space IS NULL`,
  blooms: sql`SELECT ${UNKNOWN} FROM "SearchBloom" WHERE length(bits) = 1`,
  deletions: sql`SELECT ${UNKNOWN} FROM "Dataset" WHERE "workspaceId" = ${BIN}
    UNION ALL SELECT ${UNKNOWN} FROM "Import" WHERE "undoingAt" IS NOT NULL`,
  retention: sql`SELECT ${UNKNOWN} FROM "Dataset" WHERE ${isSweepDue}`,
  tallies: sql`SELECT ${UNKNOWN} FROM "Tally" WHERE NOT "isFolded"`,
  summaries: sql`SELECT greatest("dueAt", "restsUntil") FROM "Summarising" WHERE "dueAt" <= now() AND "restsUntil" <= now()`,
  upkeep: sql`SELECT "leaseUntil" FROM "Import" WHERE state = 'uploading' AND "leaseUntil" < now()`,
};

export interface Backlog {
  queue: string;
  depth: number;
  /** Seconds that the oldest has waited. Null if work waits and its age is not recorded. */
  lag: number | null;
}

/** Of the whole database, so every process gives the same answer. */
export function readBacklogs(): Promise<Backlog[]> {
  const each = Object.entries(BACKLOGS).map(
    ([queue, rows]) => sql`
      SELECT ${queue}::text AS queue, count(*)::int AS depth,
        (CASE WHEN count(*) = 0 THEN 0 ELSE extract(epoch FROM now() - min(since)) END)::float8 AS lag
      FROM (${rows}) AS work(since)`,
  );
  return db().$queryRaw(Prisma.join(each, " UNION ALL "));
}

/** Work that was given up, and is still stored. */
export async function countFailures(): Promise<Record<string, number>> {
  const [counts] = await db().$queryRaw<[Record<string, number>]>`
    SELECT (SELECT count(*)::int FROM "Import" WHERE state = 'failed') AS imports,
      (SELECT count(*)::int FROM (${results(sql`TRUE`, sql`state = 'failed'`, UNKNOWN)}) failed) AS conversations,
      (SELECT count(*)::int FROM "Delivery" WHERE state = 'failed') AS webhooks`;
  return counts;
}
