import { rollup, sum } from "d3-array";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import type { Counts } from "@/lib/trend/shift";
import type { Span } from "@/lib/trend/steps";
import type { Actor } from "../../access/actor";
import { db, sql } from "../../db/client";
import { lineOf, MOST_LINES } from "../../query/drift-point";
import { matchingTurns } from "../../query/filter";
import { choosesFlags, isSelectedAgent, type Selection, selectedScores } from "../../query/selection";
import { stepOf } from "./calendar";

export interface StepCounts extends Span {
  conversations: number;
  /** By label. */
  flagged: Map<string, number>;
}

export interface TrendLine {
  /** It is null for the line that pools the rest. */
  name: string | null;
  steps: (Span & Counts)[];
}

/** The steps that hold classified conversations. */
export async function countSteps(actor: Actor, selection: Selection, spans: Span[]): Promise<StepCounts[]> {
  const { query } = selection;
  const labels = choosesFlags(query)
    ? sql`ARRAY(SELECT DISTINCT f.label FROM ${matchingTurns({ ...query, label: undefined })})`
    : sql`r."flaggedLabels"`;
  const rows = await db().$queryRaw<{ step: number | null; label: string | null; count: number }[]>`
    WITH alike AS (
      SELECT ${stepOf(spans)} AS step, ${labels} AS labels, count(*) AS count
      FROM ${selectedScores(actor, selection)} WHERE r.state = 'classified' GROUP BY 1, 2)
    SELECT step, label, sum(count)::int AS count FROM alike, unnest(array_append(labels, NULL)) label GROUP BY 1, 2`;
  const steps = spans.map((span): StepCounts => ({ ...span, conversations: 0, flagged: new Map() }));
  for (const { step, label, count } of rows) {
    const counts = steps[step ?? -1];
    if (label !== null) counts?.flagged.set(label, count);
    else if (counts) counts.conversations = count;
  }
  return steps.filter(({ conversations }) => conversations > 0);
}

/** A conversation counts once in each line in which one of its agents speaks, and is flagged there by their turns. */
export async function countLines(actor: Actor, selection: Selection, spans: Span[], label: string, split: string) {
  const { query } = selection;
  const mayMatch = query.status === "added" ? sql`TRUE` : sql`${label} = ANY(r."flaggedLabels")`;
  const names = split.startsWith(METADATA_PREFIX)
    ? sql`ARRAY[${lineOf(sql`NULL`, split)}]`
    : sql`ARRAY(
        SELECT ${lineOf(sql`agent`, split)} FROM jsonb_array_elements(c.agents) WITH ORDINALITY agents(agent, place)
        WHERE place::int - 1 = ANY(c.lanes) AND ${isSelectedAgent(query, sql`(place::int - 1)`)})`;
  const rows = await db().$queryRaw<({ name: string | null; step: number } & Counts)[]>`
    WITH alike AS (
      SELECT min(c.position) AS id, ${stepOf(spans)} AS step, ${names} AS names,
        CASE WHEN ${mayMatch} THEN ARRAY(
          SELECT DISTINCT ${lineOf(sql`c.agents -> f.agent`, split)} FROM ${matchingTurns({ ...query, label })}) END AS flagged,
        count(*) AS count
      FROM ${selectedScores(actor, selection)} WHERE r.state = 'classified' GROUP BY 2, 3, 4
    ), member AS (
      SELECT DISTINCT id, step, count, name, name = ANY(flagged) AS flagged
      FROM alike, unnest(names) name WHERE step IS NOT NULL
    ), commonest AS (
      SELECT array_agg(name ORDER BY uses DESC, name) AS names
      FROM (SELECT name, sum(count) AS uses FROM member GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_LINES + 1}) ranked
    ), named AS (
      SELECT CASE WHEN cardinality(names) > ${MOST_LINES} THEN names[:${MOST_LINES - 1}::int] ELSE names END AS names
      FROM commonest
    ), lined AS (
      SELECT CASE WHEN name = ANY((SELECT names FROM named)::text[]) THEN name END AS name, id, step, count,
        bool_or(flagged) AS flagged
      FROM member GROUP BY 1, 2, 3, 4
    )
    SELECT name, step, sum(count)::int AS conversations, coalesce(sum(count) FILTER (WHERE flagged), 0)::int AS flagged
    FROM lined GROUP BY 1, 2 ORDER BY 2`;
  const lines = rollup(
    rows,
    (own) => own.map(({ step, conversations, flagged }) => ({ ...(spans[step] as Span), conversations, flagged })),
    ({ name }) => name,
  );
  const flags = ({ name, steps }: TrendLine) => (name === null ? -1 : sum(steps, ({ flagged }) => flagged));
  return [...lines]
    .map(([name, steps]): TrendLine => ({ name, steps }))
    .sort((a, b) => flags(b) - flags(a) || (a.name ?? "").localeCompare(b.name ?? "", "en", { numeric: true }));
}
