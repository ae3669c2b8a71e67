import type { Count } from "@/lib/monitor/rule";
import { db, type Sql, sql } from "../db/client";
import { withoutRejected } from "../query/rulings";

/** Senders' clocks run a little fast. */
const SKEW_MS = 5 * 60_000;
/** A conversation that has been quiet for this long is taken to be over. */
const GROWING_MS = 10 * 60_000;
const EXAMPLES = 3;
const CANDIDATES = 20;

export const NOTHING: Count = { conversations: 0, flagged: 0, pending: 0 };

/** Every count of one check comes from one run, so a new classifier is only ever compared with itself. */
export interface Watched {
  datasetId: string;
  runId: string;
  label: string;
  now: number;
  /** Older conversations are left only if they were reviewed, and so are mostly flagged. They count nowhere. */
  keptMs: number;
  /** Conversations to leave out. */
  without?: string[];
}

const time = (ms: number) => sql`${new Date(ms).toISOString()}::timestamptz`;

/** OFFSET 0 has each result looked up. The planner expects a recent window to be empty, and would compare each with each. */
function startedSince({ datasetId, runId, label, now, keptMs, without = [] }: Watched, from: number): Sql {
  return sql`(
    SELECT c.id, c."startedAt", c."turnCount", coalesce(c."grownAt", c."startedAt") AS "activeAt",
      r.state = 'pending' AS pending, r.state = 'classified' AND ${label} = ANY(r."flaggedLabels") AS flagged
    FROM "Conversation" c, LATERAL (SELECT * FROM "Result" WHERE "conversationId" = c.id AND "runId" = ${runId} OFFSET 0) r
    WHERE c."datasetId" = ${datasetId} AND c."startedAt" >= ${time(Math.max(from, now - keptMs))}
      AND c."startedAt" <= ${time(now + SKEW_MS)}
      AND r.state IN ('classified', 'pending') AND c.id <> ALL(${without}::text[])) c`;
}

const COUNTS = sql`
  count(*) FILTER (WHERE NOT pending)::int AS conversations, count(*) FILTER (WHERE flagged)::int AS flagged,
  count(*) FILTER (WHERE pending)::int AS pending`;

/** The conversations that started since each time, in one pass. */
export async function countSince(watched: Watched, starts: number[]): Promise<Count[]> {
  const edges = starts.toSorted((a, b) => a - b);
  const buckets = await db().$queryRaw<(Count & { edge: number })[]>`
    SELECT width_bucket("startedAt", ${edges.map((ms) => new Date(ms).toISOString())}::timestamptz[]) - 1 AS edge, ${COUNTS}
    FROM ${startedSince(watched, Math.min(...starts))} GROUP BY 1`;
  return starts.map((start) =>
    buckets
      .filter(({ edge }) => edge >= edges.indexOf(start))
      .reduce<Count>((sum, each) => combine(sum, each, 1), NOTHING),
  );
}

export function combine(a: Count, b: Count, sign: 1 | -1): Count {
  return {
    conversations: a.conversations + sign * b.conversations,
    flagged: a.flagged + sign * b.flagged,
    pending: a.pending + sign * b.pending,
  };
}

/**
 * What an ending is judged on: an incident's conversations in the window, or its `fewest` latest if those are more.
 * Clean ones are left out while they are still growing and shorter than flagged ones were at their first flag.
 */
export async function countGrown(watched: Watched, from: number, windowMs: number, fewest: number): Promise<Count> {
  const { runId, label, now } = watched;
  const [counts] = await db().$queryRaw<Count[]>`
    WITH onset AS (
      SELECT coalesce(percentile_disc(0.9) WITHIN GROUP (ORDER BY turn), 0) AS turn FROM (
        SELECT (SELECT min(turn) FROM "Flag" WHERE "runId" = ${runId} AND "conversationId" = c.id AND label = ${label}) AS turn
        FROM (SELECT id FROM ${startedSince(watched, from)} WHERE flagged ORDER BY "startedAt" LIMIT 200) c) firsts
    )
    SELECT ${COUNTS} FROM (
      SELECT *, row_number() OVER (ORDER BY "startedAt" DESC) AS place FROM ${startedSince(watched, from)}
      WHERE flagged OR "activeAt" < ${time(now - GROWING_MS)} OR "turnCount" > (SELECT turn FROM onset)) grown
    WHERE place <= ${fewest} OR "startedAt" >= ${time(now - windowMs)}`;
  return counts ?? NOTHING;
}

/** The highest-scoring flags that reviewers have not rejected, each from another conversation. */
export async function findExamples(watched: Watched, from: number) {
  const { runId, label } = watched;
  const candidates = await db().$queryRaw<{ conversationId: string; turn: number; label: string }[]>`
    SELECT "conversationId", turn, label FROM ${startedSince(watched, from)}, LATERAL (
      SELECT * FROM "Flag" WHERE "runId" = ${runId} AND "conversationId" = c.id AND label = ${label}
      ORDER BY score DESC, turn LIMIT 1) best
    WHERE c.flagged
    ORDER BY score DESC, "conversationId" LIMIT ${CANDIDATES}`;
  const standing = await withoutRejected(candidates);
  return standing.slice(0, EXAMPLES).map(({ conversationId, turn }) => ({ conversationId, turn }));
}
