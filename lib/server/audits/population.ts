import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import type { Population } from "@/lib/review/audit-plan";
import { MOST_GROUPS } from "@/lib/transcript/grouping";
import type { Actor } from "../access/actor";
import { db, Prisma, type Sql, sql } from "../db/client";
import { ServiceError } from "../errors";
import { conversationFilter } from "../query/filter";
import { groupOf } from "../query/group";
import { type RunScope, visibleScores } from "../query/visibility";

export interface Design {
  labels: string[];
  groupBy: string;
  filters: Record<string, string>;
}

/** A row for each conversation that an audit could draw, with its stratum's `group` and `flagged`. */
export function candidates(actor: Actor, scopes: RunScope[], { labels, groupBy, filters }: Design): Sql {
  const filter = conversationFilter(conversationQuerySchema.parse(filters));
  const parts = scopes.map(
    (scope) => sql`
      SELECT c.id, c.position, c.fingerprint, c."tagDigest", c."turnCount", ${groupOf(groupBy)} AS "group",
        r."flaggedLabels" && ${labels}::text[] AS flagged
      FROM ${visibleScores(actor, scope)} WHERE r.state = 'classified' AND ${filter}`,
  );
  return Prisma.join(parts, " UNION ALL ");
}

export interface Draw extends Design {
  sources: { runId: string; lastPosition: number; run: { dataset: { id: string } } }[];
}

/** The candidates of an audit that has been drawn, by its own runs, and without what was imported later. */
export function drawnFrom(actor: Actor, audit: Draw): Sql {
  const parts = audit.sources.map(
    ({ runId, lastPosition, run }) => sql`
      SELECT * FROM (${candidates(actor, [{ datasetId: run.dataset.id, runId }], audit)}) candidate
      WHERE position <= ${lastPosition}`,
  );
  return Prisma.join(parts, " UNION ALL ");
}

/** The sizes of an audit's strata, in what is left of its datasets. */
export function countDrawnFrom(actor: Actor, audit: Draw): Promise<Population[]> {
  return db().$queryRaw`
    SELECT "group", flagged, count(*)::int AS population
    FROM (${drawnFrom(actor, audit)}) candidate GROUP BY 1, 2 ORDER BY 1`;
}

export async function countPopulations(actor: Actor, scopes: RunScope[], design: Design) {
  const rows = await db().$queryRaw<(Population & { lastPosition: number; turns: number })[]>`
    SELECT "group", flagged, count(*)::int AS population, max(position) AS "lastPosition", sum("turnCount")::int AS turns
    FROM (${candidates(actor, scopes, design)}) candidate GROUP BY 1, 2 ORDER BY 1, 2 DESC LIMIT ${2 * MOST_GROUPS + 1}`;
  if (rows.length === 0) throw new ServiceError("invalid", "No classified conversation passes these filters.");
  if (new Set(rows.map((row) => row.group)).size > MOST_GROUPS) {
    throw new ServiceError(
      "invalid",
      `That key makes more than ${MOST_GROUPS} groups. Group by one with fewer values.`,
    );
  }
  return rows;
}
