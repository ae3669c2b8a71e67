import { sum } from "d3-array";
import { DAY_MS } from "@/lib/duration";
import { type Span, type Step, sensibleStep, stepsOver } from "@/lib/trend/steps";
import type { Actor } from "../../access/actor";
import { db, type Sql, sql } from "../../db/client";
import { type Selection, selectedScores } from "../../query/selection";

export interface Calendar {
  step: Step;
  /** The steps that may hold conversations, in order. Some may turn out to hold none. */
  spans: Span[];
  classified: number;
  /** Those whose logs gave no time. */
  byArrival: number;
}

const STARTED = sql`round(date_part('epoch', c."startedAt") * 1000)`;

/** Steps are cut here, not in SQL, since databases differ in the zones that they know, and read "+05:30" as west. */
export async function findCalendar(actor: Actor, selection: Selection, most: number, asked?: Step): Promise<Calendar> {
  const days = await db().$queryRaw<(Span & { count: number; byArrival: number })[]>`
    SELECT min(${STARTED}) AS start, max(${STARTED}) + 1 AS "end", count(*)::int AS count,
      count(*) FILTER (WHERE c."startedFrom" = 'arrival')::int AS "byArrival"
    FROM ${selectedScores(actor, selection)} WHERE r.state = 'classified'
    GROUP BY floor(${STARTED} / ${DAY_MS}::float8) ORDER BY 1`;
  const classified = sum(days, ({ count }) => count);
  const step = asked ?? sensibleStep(days.length, classified);
  const spans = stepsOver(days, step, selection.query.zone ?? "UTC", most);
  return { step, spans, classified, byArrival: sum(days, ({ byArrival }) => byArrival) };
}

/**
 * The place among `spans` of the step in which the conversation `c` began. It is null for one outside them,
 * which is too old, or has arrived since they were cut.
 */
export function stepOf(spans: Span[]): Sql {
  const edges = `{${spans.flatMap(({ start, end }) => [start, end]).join()}}`;
  return sql`(SELECT edge / 2 FROM width_bucket(${STARTED}, (SELECT ${edges}::text::float8[])) edge WHERE edge % 2 = 1)`;
}
