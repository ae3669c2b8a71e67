import { sum } from "d3-array";
import type { z } from "zod";
import type { comparisonSchema } from "@/lib/api/routes/runs";
import type { Actor } from "../access/actor";
import { db, sql } from "../db/client";
import { definedDifferently } from "../labels/definitions";
import { findScope } from "../query/dataset";
import { visibleScores } from "../query/visibility";

const PAGE_SIZE = 25;

export type RunComparison = Awaited<ReturnType<typeof compareRuns>>;

interface Disagreement {
  conversationId: string;
  externalId: string;
  turn: number;
  label: string;
  runId: string;
  speaker: string;
  text: string;
}

/** Where two runs differ, over the conversations that both classified and the labels that both scored. */
export async function compareRuns(
  actor: Actor,
  datasetId: string,
  { a, b, label, page }: z.infer<typeof comparisonSchema>,
) {
  const scope = await findScope(actor, datasetId, a);
  await findScope(actor, datasetId, b);
  const shared = sql`${visibleScores(actor, scope)}
    JOIN "Result" other ON other."conversationId" = c.id AND other."runId" = ${b} AND other.state = 'classified' AND r.state = 'classified'`;
  const flags = sql`(
    SELECT c.id AS "conversationId", c."externalId", c.position, f.turn, f.label, min(f."runId") AS "runId", count(*) = 2 AS agreed
    FROM ${shared} JOIN "Flag" f ON f."conversationId" = c.id AND f."runId" IN (${a}, ${b})
    WHERE f.turn <> ALL(r."unscoredTurns" || other."unscoredTurns")
      AND f.label IN (SELECT label FROM "Run", jsonb_object_keys(thresholds) label WHERE id IN (${a}, ${b}) GROUP BY 1 HAVING count(*) = 2)
    GROUP BY c.id, c."externalId", c.position, f.turn, f.label) flag`;
  const [counted] = await db().$queryRaw<{ count: number }[]>`SELECT count(*)::int AS count FROM ${shared}`;
  const labels = await db().$queryRaw<{ label: string; both: number; onlyA: number; onlyB: number }[]>`
    SELECT label, count(*) FILTER (WHERE agreed)::int AS both,
      count(*) FILTER (WHERE NOT agreed AND "runId" = ${a})::int AS "onlyA",
      count(*) FILTER (WHERE NOT agreed AND "runId" = ${b})::int AS "onlyB"
    FROM ${flags} GROUP BY 1 ORDER BY 1`;
  const turns = await db().$queryRaw<Disagreement[]>`
    SELECT shown."conversationId", "externalId", turn, label, "runId", t.speaker, left(t.content, 300) AS text
    FROM (SELECT * FROM ${flags} WHERE NOT agreed AND ${label ? sql`label = ${label}` : sql`TRUE`}
      ORDER BY position, turn, label LIMIT ${PAGE_SIZE} OFFSET ${(page - 1) * PAGE_SIZE}) shown
    JOIN "Turn" t ON t."conversationId" = shown."conversationId" AND t.index = turn ORDER BY position, turn, label`;
  const total = sum(
    labels.filter((row) => !label || row.label === label),
    (row) => row.onlyA + row.onlyB,
  );
  const redefined = await definedDifferently(actor, [a, b]);
  return {
    redefined,
    conversations: counted?.count ?? 0,
    labels,
    turns,
    total,
    page,
    pages: Math.ceil(total / PAGE_SIZE),
  };
}
