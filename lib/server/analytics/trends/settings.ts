import { groups, sum } from "d3-array";
import { type Change, findChanges } from "@/lib/trend/changes";
import type { Actor } from "../../access/actor";
import { db, sql } from "../../db/client";
import { lineOf } from "../../query/drift-point";
import { isSelectedAgent, type Selection, selectedScores } from "../../query/selection";
import { stepOf } from "./calendar";
import type { StepCounts } from "./counts";

const MOST_VALUES = 30;
const VERSION_KEY = /(version|revision|release)$|prompt[\W_]?(id|name|hash|variant|ver|rev)?$|^model([\W_]?name)?$/i;

/** What agents were run with, and where that changed. */
export interface Setting {
  kind: "model" | "instructions" | "metadata";
  /** The metadata key. */
  key: string;
  /** Null if it varies all the time. Instructions are named by whose they are. */
  changes: Change[] | null;
}

interface Row extends Omit<Setting, "changes"> {
  /** Null for all but the commonest. */
  value: string | null;
  step: number;
  count: number;
}

/** `keys` are the dataset's metadata keys, of which those that name a version are followed. */
export async function followSettings(actor: Actor, selection: Selection, steps: StepCounts[], keys: string[]) {
  if (steps.length < 2) return [];
  const agents = sql`jsonb_array_elements(c.agents) WITH ORDINALITY agents(agent, place)
    WHERE ${isSelectedAgent(selection.query, sql`(place::int - 1)`)}`;
  const rows = await db().$queryRaw<Row[]>`
    WITH used AS (
      SELECT kind, key, value, ${stepOf(steps)} AS step, count(*) AS count
      FROM ${selectedScores(actor, selection)}, LATERAL (
        SELECT DISTINCT kind, '' AS key, value FROM (SELECT agent FROM ${agents}) own, LATERAL (VALUES
          ('model', agent ->> 'model'),
          ('instructions', hashtext(agent ->> 'instructions') || ' ' || ${lineOf(sql`agent`)})) pair(kind, value)
        UNION ALL
        SELECT 'metadata', key, left(c.metadata ->> key, 200)
        FROM unnest(${keys.filter((key) => VERSION_KEY.test(key))}::text[]) key) setting
      WHERE r.state = 'classified' AND value <> '' GROUP BY 1, 2, 3, 4
    ), ranked AS (
      SELECT *, dense_rank() OVER (PARTITION BY kind, key ORDER BY uses DESC, value) AS rank
      FROM (SELECT *, sum(count) OVER (PARTITION BY kind, key, value) AS uses FROM used WHERE step IS NOT NULL) summed
    )
    SELECT kind, key, CASE WHEN rank <= ${MOST_VALUES} AND uses > 1 THEN value END AS value, step, sum(count)::int AS count
    FROM ranked GROUP BY 1, 2, 3, 4 ORDER BY 1 DESC, 2, 3`;
  const totals = steps.map(({ conversations }) => conversations);
  return groups(rows, ({ kind, key }) => `${kind} ${key}`).map(([, own]) => settingOf(own, totals));
}

function settingOf(rows: Row[], totals: number[]): Setting {
  const { kind, key } = rows[0] as Row;
  const usages = groups(rows, ({ value }) => value).flatMap(([value, own]) => {
    const counts = totals.map(() => 0);
    // A conversation may have been classified since the totals were counted.
    for (const { step, count } of own) counts[step] = Math.min(count, totals[step] ?? 0);
    return value === null ? [] : [{ value, counts }];
  });
  const isMostlyRare = sum(rows, ({ value, count }) => (value === null ? count : -count)) > 0;
  const changes = findChanges(usages, totals);
  if (!changes || (isMostlyRare && changes.length === 0)) return { kind, key, changes: null };
  const named = (values: string[]) =>
    kind === "instructions" ? [...new Set(values.map((value) => value.replace(/^\S+ /, "")))] : values;
  return {
    kind,
    key,
    changes: changes.map(({ at, began, ended }) => ({ at, began: named(began), ended: named(ended) })),
  };
}
