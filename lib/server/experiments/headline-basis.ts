import { db, sql } from "../db/client";

// These fragments are over an `Experiment`.

/** The main run, and any that score a fix's label if that one does not. */
const runsBehindAnswer = sql`ARRAY(
  SELECT run.id FROM "Run" run JOIN "Dataset" own ON own.id = run."datasetId"
  LEFT JOIN "Run" main ON main.id = own."currentRunId"
  WHERE own.id = "Experiment"."datasetId" AND (run.id = main.id OR ("Experiment".kind = 'replay'
    AND main.thresholds -> ("Experiment".design ->> 'label') IS NULL
    AND run.thresholds -> ("Experiment".design ->> 'label') IS NOT NULL)))`;

/** From the tallies, since workers keep asking it of every fix and scorecard. */
const basis = sql`jsonb_build_object(
  'runId', (SELECT "currentRunId" FROM "Dataset" WHERE id = "Experiment"."datasetId"),
  'scored', (SELECT coalesce(sum(count), 0) FROM "Tally" WHERE "ownerId" = ANY(${runsBehindAnswer}) AND kind = 'classified'))`;

export const hasFreshHeadline = sql`(headline - 'text' IS NOT DISTINCT FROM ${basis})`;

export const isBeingScored = sql`EXISTS (
  SELECT FROM "Result" WHERE "runId" = ANY(${runsBehindAnswer}) AND state = 'pending')`;

/** The main run, and how many results stand behind the answer. A headline holds for as long as they stay the same. */
export async function headlineBasis(id: string) {
  const [row] = await db().$queryRaw<{ basis: { runId: string | null; scored: number } }[]>`
    SELECT ${basis} AS basis FROM "Experiment" WHERE id = ${id}`;
  return row?.basis ?? { runId: null, scored: 0 };
}
