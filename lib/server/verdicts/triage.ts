import type { TriageQuery } from "@/lib/api/routes/verdicts";
import { ANY_CORE_LABEL, labelsMeant } from "@/lib/labels/core";
import { type Person, requireRole } from "../access/actor";
import { getConversation } from "../conversations/get";
import { db, sql } from "../db/client";
import { findScope } from "../query/dataset";
import { verdictCounts } from "../query/rulings";
import { type RunScope, visibleFlags } from "../query/visibility";

const BATCH = 4;

/** Triage opens on the core labels, since loops can outnumber them many times, unless none of them is flagged. */
export async function openingLabel(actor: Person, scope: RunScope): Promise<string | undefined> {
  const found = await db().$queryRaw<unknown[]>`
    SELECT f.turn FROM ${visibleFlags(actor, scope)} WHERE f.label = ANY(${labelsMeant(ANY_CORE_LABEL)}::text[]) LIMIT 1`;
  return found.length > 0 ? ANY_CORE_LABEL : undefined;
}

/**
 * The next conversations with a flag that the actor has not judged, which is also how a reviewer resumes.
 * They come without others' verdicts, so that a second opinion is independent.
 */
export async function triageBatch(actor: Person, datasetId: string, { run, label, order, after }: TriageQuery) {
  const scope = await findScope(actor, datasetId, run);
  requireRole(actor, "reviewer");
  const flags = sql`${visibleFlags(actor, scope)} WHERE ${label ? sql`f.label = ANY(${labelsMeant(label)}::text[])` : sql`TRUE`}`;
  const judged = sql`(f."conversationId", f.turn, f.label) IN (
    SELECT v."conversationId", v."turnIndex", v.label FROM "Verdict" v
    WHERE v."userId" = ${actor.userId} AND NOT v.decides AND ${verdictCounts})`;
  // The most doubtful flag is the one that cleared its threshold by least.
  const threshold = sql`(SELECT thresholds FROM "Run" WHERE id = ${scope.runId}) ->> f.label`;
  const rank = order === "score" ? sql`-max(f.score)` : sql`min(f.score - (${threshold})::float8)`;
  const [afterRank = -2, afterPosition = 0] = after?.split("_").map(Number) ?? [];

  const [progress] = await db().$queryRaw<{ total: number; done: number }[]>`
    SELECT count(*)::int AS total, count(*) FILTER (WHERE ${judged})::int AS done FROM ${flags}`;
  const rows = await db().$queryRaw<{ id: string; rank: number; position: number }[]>`
    WITH open AS (SELECT f."conversationId" AS id, ${rank} AS rank FROM ${flags} GROUP BY 1 HAVING NOT bool_and(${judged}))
    SELECT id, position, rank FROM (
      SELECT * FROM open WHERE rank = ${afterRank}::float8
      UNION ALL (SELECT * FROM open WHERE rank > ${afterRank}::float8 ORDER BY rank FETCH FIRST ${BATCH} ROWS WITH TIES)
    ) nearest JOIN "Conversation" USING (id)
    WHERE (rank, position) > (${afterRank}::float8, ${afterPosition}::int) ORDER BY rank, position LIMIT ${BATCH}`;

  const conversations = [];
  for (const { id } of rows) {
    const { conversation, results, rulings } = await getConversation(actor, datasetId, id, scope.runId ?? undefined);
    const own = rulings.flatMap(({ turn, label, verdicts }) => {
      const mine = verdicts.findLast((verdict) => verdict.reviewer === actor.email && !verdict.decides);
      return mine ? [{ turn, label, value: mine.value, note: mine.note }] : [];
    });
    conversations.push({ id, conversation, results, own });
  }
  const last = rows[BATCH - 1];
  return {
    runId: scope.runId,
    total: progress?.total ?? 0,
    done: progress?.done ?? 0,
    conversations,
    next: last ? `${last.rank}_${last.position}` : null,
  };
}
