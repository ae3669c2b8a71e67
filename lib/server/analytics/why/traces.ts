import { group } from "d3-array";
import type { TurnKind } from "@/lib/transcript/conversation";
import { type Trace, TURNS_FOLLOWED } from "@/lib/why/trace";
import type { Actor } from "../../access/actor";
import { db, type Sql, sql } from "../../db/client";
import { matchingTurns } from "../../query/filter";
import { isSelectedAgent, type Selection, selectedScores } from "../../query/selection";
import { flagStands } from "./standing";

const MOST_CONVERSATIONS = 400;
const MOST_TURNS = 8000;
/** Of each end of a turn. */
const TEXT_READ = 300;
/** Reaching the end of a turn means unpacking all of it. */
const MOST_BYTES_UNPACKED = 50_000;

interface Drawn {
  id: string;
  /** How many conversations it was drawn from. */
  among: number;
}

interface Outline {
  id: string;
  agents: Trace["agents"];
  lanes: number[];
  unscored: number[];
  flagged: number[];
}

interface Text {
  id: string;
  index: number;
  kind: TurnKind | null;
  bytes: number;
  text: string;
}

/** The first classified conversations by fingerprint that meet a condition, within the budget of turns. */
function draw(actor: Actor, selection: Selection, condition: Sql): Promise<Drawn[]> {
  return db().$queryRaw<Drawn[]>`
    SELECT id, among FROM (
      SELECT *, sum(turns) OVER (ORDER BY fingerprint, id) AS spent FROM (
        SELECT c.id, c.fingerprint, least(c."turnCount", ${TURNS_FOLLOWED}) AS turns, count(*) OVER ()::int AS among
        FROM ${selectedScores(actor, selection)} WHERE r.state = 'classified' AND ${condition}
        ORDER BY c.fingerprint, c.id LIMIT ${MOST_CONVERSATIONS}
      ) first
    ) counted WHERE spent <= ${MOST_TURNS} ORDER BY fingerprint, id`;
}

function loadOutlines({ runId, query }: Selection, label: string, ids: string[]): Promise<Outline[]> {
  return db().$queryRaw<Outline[]>`
    SELECT c.id, c.lanes[1:${TURNS_FOLLOWED}] AS lanes,
      (SELECT "unscoredTurns" FROM "Result" WHERE "runId" = ${runId} AND "conversationId" = c.id) AS unscored,
      (SELECT coalesce(jsonb_agg(jsonb_strip_nulls(jsonb_build_object('name', left(a ->> 'name', 200),
          'role', left(a ->> 'role', 200), 'counted', ${isSelectedAgent(query, sql`(seat::int - 1)`)})) ORDER BY seat), '[]')
        FROM jsonb_array_elements(c.agents) WITH ORDINALITY listed(a, seat)) AS agents,
      ARRAY(SELECT f.turn FROM "Flag" f WHERE f."runId" = ${runId} AND f."conversationId" = c.id
        AND f.turn < ${TURNS_FOLLOWED} AND f.label = ${label} AND ${flagStands} ORDER BY 1) AS flagged
    FROM "Conversation" c WHERE c.id = ANY(${ids}::text[]) ORDER BY c.fingerprint, c.id`;
}

/** The turns of each conversation that come before its `end`. */
function loadTexts(wanted: { id: string; end: number }[]): Promise<Text[]> {
  return db().$queryRaw<Text[]>`
    SELECT wanted.id, t.* FROM unnest(${wanted.map(({ id }) => id)}::text[], ${wanted.map(({ end }) => end)}::int[]) wanted(id, stop),
    LATERAL (
      SELECT index, kind, octet_length(content) AS bytes,
        CASE WHEN octet_length(content) BETWEEN ${2 * TEXT_READ} AND ${MOST_BYTES_UNPACKED}
          THEN left(content, ${TEXT_READ}) || ' ' || right(content, ${TEXT_READ}) ELSE left(content, ${2 * TEXT_READ}) END AS text
      FROM "Turn" WHERE "conversationId" = wanted.id AND index < wanted.stop OFFSET 0) t`;
}

/** Two samples in one list: flagged conversations, and conversations of any kind for them to be compared with. */
export async function sampleTraces(actor: Actor, selection: Selection, label: string) {
  // OFFSET 0 makes it one look-up for each conversation, whatever the planner expects of the filter.
  const isFlagged = sql`${label} = ANY(r."flaggedLabels")
    AND EXISTS (SELECT FROM ${matchingTurns({ ...selection.query, label })} AND ${flagStands} OFFSET 0)`;
  const [cases, controls] = await Promise.all([draw(actor, selection, isFlagged), draw(actor, selection, sql`TRUE`)]);
  const [caseIds, controlIds] = [new Set(cases.map(({ id }) => id)), new Set(controls.map(({ id }) => id))];
  const outlines = await loadOutlines(selection, label, [...caseIds, ...controlIds]);
  const firstFlag = ({ flagged, lanes, agents }: Outline) => flagged.find((turn) => agents[lanes[turn] ?? -1]?.counted);
  const texts = group(
    await loadTexts(outlines.map((outline) => ({ id: outline.id, end: firstFlag(outline) ?? TURNS_FOLLOWED }))),
    ({ id }) => id,
  );
  const traces = outlines.map(({ id, agents, lanes, unscored, flagged }): Trace => {
    const read = new Map(texts.get(id)?.map((turn) => [turn.index, turn]));
    const steps = lanes.map((lane, turn) => {
      const { kind, text = "", bytes = 0 } = read.get(turn) ?? {};
      return {
        lane,
        kind: kind ?? "message",
        text,
        bytes,
        scored: !unscored.includes(turn),
        flagged: flagged.includes(turn),
      };
    });
    return { agents, steps, isCase: caseIds.has(id), isControl: controlIds.has(id) };
  });
  return { traces, followed: cases.length, flaggedConversations: cases[0]?.among ?? 0 };
}
