import type { TriageQuery } from "@/lib/api/routes/verdicts";
import type { Person } from "../access/actor";
import { db, type Sql, sql } from "../db/client";
import { isAmong } from "../db/is-among";
import { verdictCounts } from "../query/rulings";
import { readTally } from "../query/tallies";
import { countHidden, hiddenIds, type RunScope, visibleInOrder } from "../query/visibility";

/** More than a subtraction can lose to rounding. */
const ROUNDING = 1e-9;

/** A FROM clause and its WHERE, with the actor's own verdicts as `v`. */
function ownVerdicts({ userId }: Person): Sql {
  return sql`"Verdict" v WHERE v."userId" = ${userId} AND NOT v.decides AND ${verdictCounts}`;
}

function isJudged(actor: Person): Sql {
  return isAmong(
    sql`concat_ws(' ', f."conversationId", f.turn, f.label)`,
    sql`SELECT concat_ws(' ', v."conversationId", v."turnIndex", v.label) FROM ${ownVerdicts(actor)}`,
  );
}

/** A row for each label that has flags. */
export async function countFlags(actor: Person, scope: RunScope, labels?: string[]) {
  if ((await countHidden(actor, [scope.datasetId])) === 0) {
    return Object.entries((await readTally(actor, scope)).flagsByLabel)
      .filter(([label]) => labels?.includes(label) ?? true)
      .map(([label, flags]) => ({ label, flags }));
  }
  return db().$queryRaw<{ label: string; flags: number }[]>`
    SELECT f.label, count(*)::int AS flags FROM ${visibleInOrder(actor, scope).flags}
    WHERE ${labels ? sql`f.label = ANY(${labels}::text[])` : sql`TRUE`} GROUP BY 1`;
}

/** OFFSET 0 makes it look up the flag of each verdict, and not read them all. */
export async function countJudged(actor: Person, scope: RunScope, labels: string[]): Promise<number> {
  const [row] = await db().$queryRaw<{ count: number }[]>`
    SELECT count(*)::int AS count FROM (SELECT DISTINCT v."conversationId", v."turnIndex", v.label FROM ${ownVerdicts(actor)} OFFSET 0) v
    WHERE v.label = ANY(${labels}::text[]) AND v."conversationId" NOT IN ${hiddenIds(actor, scope.datasetId)} AND EXISTS (
      SELECT FROM "Flag" f WHERE f."runId" = ${scope.runId}
        AND f."conversationId" = v."conversationId" AND f.turn = v."turnIndex" AND f.label = v.label OFFSET 0)`;
  return row?.count ?? 0;
}

/**
 * The next conversations with a flag that the actor has not judged. Each ranks as its best flag does.
 * Every label's flags are walked in order of rank until `limit` conversations are found, and the first of all those win.
 */
export function nextOpen(
  actor: Person,
  scope: RunScope,
  { labels, order, after, limit }: Pick<TriageQuery, "order" | "after"> & { labels: string[]; limit: number },
) {
  const [afterRank = -2, afterPosition = 0] = after?.split("_").map(Number) ?? [];
  const start = sql`(${afterRank}::float8, ${afterPosition}::int)`;
  // The most doubtful flag is the one that cleared its threshold by least.
  const threshold = (label: Sql) =>
    sql`((SELECT thresholds FROM "Run" WHERE id = ${scope.runId}) ->> ${label})::float8`;
  const byScore = order === "score";
  const key = byScore ? sql`-f.score` : sql`f.score`;
  const offset = (label: Sql) => (byScore ? sql`0` : threshold(label));
  const ownOffset = offset(sql`chosen.label`);

  return db().$queryRaw<{ id: string; rank: number; position: number }[]>`
    SELECT DISTINCT next.* FROM unnest(${labels}::text[]) chosen(label), LATERAL (
      SELECT walked.id, whole.rank, walked.position FROM (
        SELECT DISTINCT ON (${key}, f.position) ${key} AS key, f.position, f."conversationId" AS id
        FROM ${visibleInOrder(actor, scope).flags}
        WHERE f.label = chosen.label AND ${key} >= ${afterRank - ROUNDING}::float8 + ${ownOffset}
          AND (${key} - ${ownOffset}, f.position) > ${start}
        ORDER BY ${key}, f.position
      ) walked, LATERAL (
        SELECT min(${key} - ${offset(sql`f.label`)}) AS rank, min(${key}) FILTER (WHERE f.label = chosen.label) AS key,
          bool_and(${isJudged(actor)}) AS judged
        FROM "Flag" f WHERE f."runId" = ${scope.runId} AND f."conversationId" = walked.id AND f.label = ANY(${labels}::text[])
      ) whole
      WHERE NOT whole.judged AND whole.key = walked.key AND (whole.rank, walked.position) > ${start}
      ORDER BY walked.key, walked.position LIMIT ${limit}
    ) next ORDER BY rank, position LIMIT ${limit}`;
}
