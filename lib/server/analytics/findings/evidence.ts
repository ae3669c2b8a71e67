import { group } from "d3-array";
import { type Case, type Evidence, MOST_CASES, TEXT_KEPT, TOOL_NAME } from "@/lib/findings/case";
import type { Actor } from "../../access/actor";
import { db, sql } from "../../db/client";
import { isSelectedAgent, type Selection, selectedFlags, selectedScores } from "../../query/selection";
import { flaggedRates } from "../overview/counts";

/** The selection's counts, and a bounded sample of its conversations. */
export async function readEvidence(actor: Actor, selection: Selection): Promise<Evidence> {
  const { classified, flagged } = await flaggedRates(actor, selection, selection.query);
  const rows = await db().$queryRaw<(Omit<Case, "flags"> & { id: string })[]>`
    SELECT c.id, c."turnCount" AS turns,
      (SELECT coalesce(json_object_agg(key,
          CASE jsonb_typeof(value) WHEN 'string' THEN to_jsonb(left(value #>> '{}', ${TEXT_KEPT})) ELSE value END), '{}')
        FROM jsonb_each(c.metadata) WHERE jsonb_typeof(value) IN ('string', 'number', 'boolean')) AS metadata,
      (SELECT coalesce(json_agg(agent - 'instructions' || jsonb_build_object(
          'place', number - 1, 'ignored', NOT ${isSelectedAgent(selection.query, sql`(number::int - 1)`)})), '[]')
        FROM jsonb_array_elements(c.agents) WITH ORDINALITY each(agent, number)
        WHERE number::int - 1 = ANY(c.lanes)) AS speakers,
      CASE WHEN -1 = ANY(c.lanes) THEN (
        SELECT coalesce(json_agg(DISTINCT tool), '[]') FROM "Turn" t, substring(left(t.content, 64), ${TOOL_NAME}::text) tool
        WHERE t."conversationId" = c.id AND t.kind = 'tool_call' AND tool IS NOT NULL) ELSE '[]' END AS tools
    FROM (
      SELECT c.id, c.fingerprint FROM ${selectedScores(actor, selection)}
      WHERE coalesce(r.state = 'classified', FALSE) ORDER BY c.fingerprint LIMIT ${MOST_CASES}
    ) drawn, LATERAL (SELECT * FROM "Conversation" WHERE id = drawn.id OFFSET 0) c
    ORDER BY drawn.fingerprint`;
  const flags = await db().$queryRaw<(Case["flags"][number] & { id: string })[]>`
    SELECT f."conversationId" AS id, f.label, f.agent, min(f.turn) AS turn FROM ${selectedFlags(actor, selection)}
    WHERE f."conversationId" = ANY(${rows.map(({ id }) => id)}::text[]) GROUP BY 1, 2, 3`;
  const flagsOf = group(flags, ({ id }) => id);
  return { classified, flagged, cases: rows.map(({ id, ...row }) => ({ ...row, flags: flagsOf.get(id) ?? [] })) };
}
