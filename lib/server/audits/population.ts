import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import type { Population } from "@/lib/review/audit-plan";
import { MOST_GROUPS } from "@/lib/transcript/grouping";
import type { Actor } from "../access/actor";
import { db, Prisma, type Sql, sql, type Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { ServiceError } from "../errors";
import { conversationFilter } from "../query/filter";
import { type FrozenScope, frozenScores } from "../query/frozen";
import { groupOf } from "../query/group";

export interface Design {
  labels: string[];
  groupBy: string;
  filters: Record<string, string>;
}

/** A row for each conversation that an audit could draw, with its stratum's `group` and `flagged`. */
export function candidates(actor: Actor, scopes: FrozenScope[], { labels, groupBy, filters }: Design): Sql {
  const filter = conversationFilter(conversationQuerySchema.parse(filters));
  const parts = scopes.map(
    (scope) => sql`
      SELECT c.id, c.position, c.fingerprint, c."tagDigest", c."turnCount", c."hasGrown", ${groupOf(groupBy)} AS "group",
        r."flaggedLabels" && ${labels}::text[] AS flagged
      FROM ${frozenScores(actor, scope)} WHERE r.state = 'classified' AND ${filter}`,
  );
  return Prisma.join(parts, " UNION ALL ");
}

export interface Draw extends Design {
  sources: { runId: string; lastPosition: number; expired: unknown; run: { dataset: { id: string } } }[];
}

/** The candidates of an audit that has been drawn, by its own runs, as they stood at the draw. */
export function drawnFrom(actor: Actor, audit: Draw): Sql {
  return candidates(actor, scopesOf(audit), audit);
}

export function scopesOf({ sources }: Draw): FrozenScope[] {
  return sources.map(({ runId, lastPosition, run }) => ({ datasetId: run.dataset.id, runId, lastPosition }));
}

/** The sizes of an audit's strata, in what is left of its datasets and what they lost to age. */
export function countDrawnFrom(
  actor: Actor,
  audit: Draw,
  { tx = db(), among }: { tx?: Transaction; among?: string[] } = {},
): Promise<Population[]> {
  const expired = JSON.stringify(audit.sources.flatMap((source) => readJson("AuditSource.expired", source.expired)));
  const isCounted = among ? sql`id = ANY(${among}::text[])` : sql`TRUE`;
  return tx.$queryRaw`
    SELECT "group", flagged, sum(population)::int AS population FROM (
      SELECT "group", flagged, 1 AS population FROM (${drawnFrom(actor, audit)}) candidate WHERE ${isCounted}
      UNION ALL SELECT * FROM json_to_recordset(${expired}::json) AS gone("group" text, flagged bool, population int)
    ) counted GROUP BY 1, 2 ORDER BY 1`;
}

export async function countPopulations(actor: Actor, scopes: FrozenScope[], design: Design) {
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
