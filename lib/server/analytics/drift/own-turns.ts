import type { OwnTurnCounts } from "@/lib/stats/own-turns";
import type { Actor } from "../../access/actor";
import { db, type Sql, sql } from "../../db/client";
import { lineOf, MOST_LINES } from "../../query/drift-point";
import { matchingTurns } from "../../query/filter";
import { isSelectedAgent, type Selection, selectedScores } from "../../query/selection";

export interface DriftChoice {
  label: string;
  split?: string;
}

export interface LineCounts extends OwnTurnCounts {
  /** It is null for the line that pools the rest. */
  name: string | null;
}

interface Row {
  name: string | null;
  tally: keyof OwnTurnCounts;
  turn: number;
  count: number;
}

/** No row is made for each turn. Conversations with the same speakers, order and flags are counted as one shape. */
export async function countOwnTurns(actor: Actor, selection: Selection, { label, split }: DriftChoice) {
  const { query } = selection;
  const mayMatch = query.status === "added" ? sql`TRUE` : sql`${label} = ANY(r."flaggedLabels")`;
  const counting = db().$queryRaw<Row[]>`
    WITH shape AS (
      SELECT min(c.position) AS shape, count(*) FILTER (WHERE r.state = 'classified')::int AS count,
        ARRAY(
          SELECT CASE WHEN ${isSelectedAgent(query, sql`(place::int - 1)`)} THEN ${lineOf(sql`agent`, split)} END
          FROM jsonb_array_elements(c.agents) WITH ORDINALITY agents(agent, place)) AS names,
        ${messagesOf(sql`c.lanes`)} AS lanes,
        CASE WHEN ${mayMatch} THEN ARRAY(SELECT ${placeOf(sql`f.turn`)} FROM ${matchingTurns({ ...query, label })}) END AS flags,
        CASE WHEN r."unscoredTurns" <> '{}' THEN
          ARRAY(SELECT ${placeOf(sql`turn`)} FROM unnest(r."unscoredTurns") turn WHERE c.lanes[turn + 1] >= 0) END AS unscored
      FROM ${selectedScores(actor, selection)} GROUP BY 3, 4, 5, 6
    ), speaker AS MATERIALIZED (
      SELECT shape, count, name COLLATE "C", cardinality(turns) AS length,
        CASE WHEN flags && turns THEN ${ownTurnsAmong(sql`flags`)} END AS flags,
        CASE WHEN unscored && turns THEN ${ownTurnsAmong(sql`unscored`)} END AS unscored
      FROM (
        SELECT shape, count, flags, unscored, unnest(names) AS name,
          array_positions(lanes, generate_subscripts(names, 1) - 1) AS turns
        FROM shape) spoken
      WHERE count > 0 AND name IS NOT NULL AND turns <> '{}'
    ), commonest AS (
      SELECT array_agg(name ORDER BY uses DESC, name) AS names
      FROM (SELECT name, sum(count) AS uses FROM speaker GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_LINES + 1}) ranked
    ), named AS (
      SELECT CASE WHEN cardinality(names) > ${MOST_LINES} THEN names[:${MOST_LINES - 1}::int] ELSE names END AS names
      FROM commonest
    ), lined AS NOT MATERIALIZED (
      SELECT CASE WHEN name = ANY((SELECT names FROM named)::text[]) THEN name END AS name,
        shape, count, length, flags, unscored
      FROM speaker
    ), course AS (
      SELECT name, length, first, sum(count) AS count
      FROM (SELECT name, count, max(length) AS length, min(flags[1]) AS first FROM lined GROUP BY shape, count, name) each
      GROUP BY 1, 2, 3
    )
    SELECT name, 'agentEnds' AS tally, length AS turn, sum(count)::int AS count FROM lined GROUP BY 1, 3
    UNION ALL SELECT name, 'flags', turn, sum(count)::int
      FROM lined, unnest(flags) turn WHERE flags IS NOT NULL GROUP BY 1, 3
    UNION ALL SELECT name, 'unscored', turn, sum(count)::int
      FROM lined, unnest(unscored) turn WHERE unscored IS NOT NULL GROUP BY 1, 3
    UNION ALL SELECT name, 'conversationEnds', length, sum(count)::int FROM course GROUP BY 1, 3
    UNION ALL SELECT name, 'firstFlags', first, sum(count)::int FROM course WHERE first IS NOT NULL GROUP BY 1, 3
    UNION ALL SELECT name, 'cleanEnds', length, sum(count)::int FROM course WHERE first IS NULL GROUP BY 1, 3`;
  // The planner expects few rows, and so would sort the shapes on disk, where a hash table of them is small.
  const [, rows] = await db().$transaction([
    db().$queryRaw`SELECT set_config('enable_sort', 'off', true), set_config('jit', 'off', true)`,
    counting,
  ]);

  const lines = new Map<string | null, LineCounts>();
  for (const { name, tally, turn, count } of rows) {
    const line = lines.get(name) ?? emptyLine(name);
    line[tally][turn] = count;
    lines.set(name, line);
  }
  return [...lines.values()];
}

const messagesOf = (lanes: Sql) => sql`array_remove(${lanes}, -1)`;

/** The place from 1, among the messages of the conversation `c`, of the message at the index `turn`. */
const placeOf = (turn: Sql) =>
  sql`CASE WHEN r."unscoredTurns" = '{}' THEN ${turn} + 1 ELSE cardinality(${messagesOf(sql`c.lanes[:${turn} + 1]`)}) END`;

/** The places among an agent's `turns` of those that are also in `some`, in order. Both count from 1. */
function ownTurnsAmong(some: Sql): Sql {
  return sql`ARRAY(SELECT own FROM generate_subscripts(turns, 1) own WHERE turns[own] = ANY(${some}))`;
}

function emptyLine(name: string | null): LineCounts {
  return { name, agentEnds: {}, conversationEnds: {}, unscored: {}, flags: {}, firstFlags: {}, cleanEnds: {} };
}
