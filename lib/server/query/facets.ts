import { holdsTimes } from "@/lib/transcript/start";
import type { Actor } from "../access/actor";
import { db, Prisma, sql } from "../db/client";
import { type RunScope, visibleScores } from "./visibility";

/** The choices come from a sample of this size, so that the page does not slow as a dataset grows. */
const SAMPLE = 3000;
const MOST_VALUES = 100;
const LONGEST_VALUE = 120;

export interface Facets {
  agents: string[];
  models: string[];
  metadata: { key: string; values: string[] }[];
}

/** What some datasets' conversations can be filtered by. */
export async function datasetFacets(actor: Actor, ...scopes: RunScope[]): Promise<Facets> {
  const share = Math.ceil(SAMPLE / scopes.length);
  const parts = scopes.map(
    (scope) => sql`(SELECT c.id FROM ${visibleScores(actor, scope)} ORDER BY c.fingerprint LIMIT ${share})`,
  );
  // Sorting only ids is several times quicker.
  const sample = sql`SELECT c.agents, c.metadata FROM (${Prisma.join(parts, " UNION ALL ")}) drawn,
    LATERAL (SELECT * FROM "Conversation" WHERE id = drawn.id OFFSET 0) c`;
  const rows = await db().$queryRaw<{ kind: string; key: string; values: string[] }[]>`
    WITH sample AS (${sample}), pairs AS (
      SELECT 'agent' AS kind, field AS key, agent ->> field AS value
      FROM sample, jsonb_array_elements(agents) agent, unnest(ARRAY['name', 'model']) field
      UNION ALL
      SELECT 'metadata', key, value #>> '{}' FROM sample, jsonb_each(metadata)
      WHERE jsonb_typeof(value) IN ('string', 'number', 'boolean')
    ), counted AS (
      SELECT kind, key, value, count(*) AS uses FROM pairs
      WHERE length(value) BETWEEN 1 AND ${LONGEST_VALUE} GROUP BY 1, 2, 3
    )
    SELECT kind, key, (array_agg(value ORDER BY uses DESC, value))[1:${MOST_VALUES}] AS values
    FROM counted GROUP BY 1, 2 ORDER BY 2 LIMIT ${MOST_VALUES}`;
  for (const row of rows) row.values.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const ofAgents = (key: string) => rows.find((row) => row.kind === "agent" && row.key === key)?.values ?? [];
  return {
    agents: ofAgents("name"),
    models: ofAgents("model"),
    metadata: rows
      .filter((row) => row.kind === "metadata" && !holdsTimes(row.key, row.values))
      .map(({ key, values }) => ({ key, values })),
  };
}
