import type { Population } from "@/lib/review/audit-plan";
import { MOST_GROUPS } from "@/lib/transcript/grouping";
import type { Actor } from "../access/actor";
import { db, Prisma, type Sql, sql } from "../db/client";
import { ServiceError } from "../errors";
import { groupOf } from "../query/group";
import { type RunScope, visibleScores } from "../query/visibility";

export interface Design {
  labels: string[];
  groupBy: string;
}

/** A row for each conversation that an audit could draw, with its stratum's `group` and `flagged`. */
export function candidates(actor: Actor, scopes: RunScope[], { labels, groupBy }: Design): Sql {
  const parts = scopes.map(
    (scope) => sql`
      SELECT c.id, c.position, c.fingerprint, c."tagDigest", c."turnCount", ${groupOf(groupBy)} AS "group",
        r."flaggedLabels" && ${labels}::text[] AS flagged
      FROM ${visibleScores(actor, scope)} WHERE r.state = 'classified'`,
  );
  return Prisma.join(parts, " UNION ALL ");
}

export async function countPopulations(actor: Actor, scopes: RunScope[], design: Design) {
  const rows = await db().$queryRaw<(Population & { lastPosition: number; turns: number })[]>`
    SELECT "group", flagged, count(*)::int AS population, max(position) AS "lastPosition", sum("turnCount")::int AS turns
    FROM (${candidates(actor, scopes, design)}) candidate GROUP BY 1, 2 ORDER BY 1, 2 DESC LIMIT ${2 * MOST_GROUPS + 1}`;
  if (new Set(rows.map((row) => row.group)).size > MOST_GROUPS) {
    throw new ServiceError(
      "invalid",
      `That key makes more than ${MOST_GROUPS} groups. Group by one with fewer values.`,
    );
  }
  return rows;
}
