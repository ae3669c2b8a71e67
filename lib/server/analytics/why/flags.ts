import { flagSchema } from "@/lib/classify/contract";
import { clip } from "@/lib/display";
import type { Flagged } from "@/lib/why/flagged";
import type { Actor } from "../../access/actor";
import { db, type Sql, sql } from "../../db/client";
import { parseStored } from "../../db/stored";
import { statusOfFlag } from "../../query/rulings";
import { type Selection, selectedFlags } from "../../query/selection";
import { flagStands } from "./standing";

const MOST_FLAGS = 400;
/** How far into a turn its evidence is looked for. */
const TEXT_READ = 20_000;
const QUOTE_LENGTH = 240;

type Row = Omit<Flagged, "quote" | "reason"> & { text: string; flag: unknown; total: number };

/** As `f`, the label's flags that match the filter and that reviewers have not rejected. */
function standingFlags(actor: Actor, selection: Selection, label: string): Sql {
  return sql`(SELECT * FROM ${selectedFlags(actor, selection)} WHERE f.label = ${label} AND ${flagStands}) f`;
}

/** A repeatable random sample of those flags, with their reasons and evidence, and how many there are in all. */
export async function sampleFlags(actor: Actor, selection: Selection, label: string) {
  // Flags go by conversation, so that each one's fingerprint and result are read once. Joining "[]" unpacks the result.
  const rows = await db().$queryRaw<Row[]>`
    WITH flagged AS MATERIALIZED (
      SELECT f."conversationId" AS id, array_agg(f.turn) AS turns,
        (SELECT fingerprint FROM "Conversation" WHERE id = f."conversationId")
      FROM ${standingFlags(actor, selection, label)} GROUP BY f."conversationId"
    ), drawn AS (
      SELECT id, turn, md5(fingerprint || turn) COLLATE "C" AS lot
      FROM (SELECT id, fingerprint, unnest(turns) AS turn FROM flagged) each ORDER BY lot, id LIMIT ${MOST_FLAGS}
    ), source AS (
      SELECT id, array_agg(turn) AS turns, array_agg(lot) AS lots,
        (SELECT turns || '[]' FROM "Result" WHERE "runId" = ${selection.runId} AND "conversationId" = drawn.id) AS results,
        (SELECT jsonb_agg(jsonb_strip_nulls(jsonb_build_object('name', left(a ->> 'name', 200), 'role', left(a ->> 'role', 200))))
          FROM "Conversation" c, jsonb_array_elements(c.agents) a WHERE c.id = drawn.id) AS agents
      FROM drawn GROUP BY id OFFSET 0
    )
    SELECT f."conversationId", f.turn, f.agents, f.flag, ${statusOfFlag} = 'confirmed' AS confirmed,
      (SELECT sum(cardinality(turns))::int FROM flagged) AS total,
      t.speaker, left(t.content, least(${TEXT_READ}, ${QUOTE_LENGTH} + coalesce(
        (SELECT max((span ->> 'end')::int) FROM jsonb_array_elements(f.flag -> 'evidence') span), 0))) AS text
    FROM (
      SELECT source.id AS "conversationId", turn, lot, ${label}::text AS label, coalesce(source.agents, '[]') AS agents,
        (SELECT flag FROM jsonb_array_elements(source.results -> turn -> 'flags') flag
          WHERE flag ->> 'label' = ${label} LIMIT 1) AS flag
      FROM source, unnest(source.turns, source.lots) one(turn, lot) OFFSET 0
    ) f, LATERAL (SELECT * FROM "Turn" WHERE "conversationId" = f."conversationId" AND index = f.turn OFFSET 0) t
    ORDER BY f.lot, 1`;
  const flags = rows.map(({ text, flag: stored, total: _, ...row }): Flagged => {
    // A turn that a reviewer added has no flag.
    const flag = parseStored("Result.turns", flagSchema.nullable(), stored);
    const span = flag?.evidence.find(({ turn }) => turn === row.turn);
    const words = (text.slice(span?.start, span?.end) || text).replace(/\*\*/g, "").replace(/\s+/g, " ").trim();
    return { ...row, reason: flag?.reason ?? "", quote: clip(words, QUOTE_LENGTH) };
  });
  return { flags, total: rows[0]?.total ?? 0 };
}
