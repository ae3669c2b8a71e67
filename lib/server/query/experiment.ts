import type { Tokens } from "@/lib/llm/budget";
import { storable } from "@/lib/storable";
import { db, type Prisma, type Sql, sql, type Transaction } from "../db/client";
import type { ExperimentKind, ExperimentStop } from "../db/generated/enums";

/** `failed` is the end of one in which no trial could be played. */
export type ExperimentState = "playing" | ExperimentStop | "scoring" | "done" | "failed";

export interface ExperimentProgress {
  id: string;
  kind: ExperimentKind;
  /** True of every suite, and of an ordinary experiment that seats one. */
  hasAdversary: boolean;
  state: ExperimentState;
  /** Why it is paused, capped, broken or failed. */
  why: string | null;
  trials: { total: number; waiting: number; played: number; failed: number };
}

/** Over an `Experiment`. */
export const hasWaitingTrials = sql`EXISTS (SELECT FROM "Trial" WHERE "experimentId" = "Experiment".id AND state = 'waiting')`;

/** How a dataset's experiment stands, as JSON, or null. Its state is never stored, so it cannot disagree with its trials. */
export function progressIn(datasetId: Sql): Sql {
  return sql`(
    SELECT json_build_object('id', e.id, 'kind', e.kind, 'trials', to_json(trials),
      'hasAdversary', e.kind = 'suite' OR e.design ->> 'adversary' IS NOT NULL,
      'state', CASE WHEN waiting > 0 THEN coalesce("stoppedAs"::text, 'playing') WHEN played = 0 THEN 'failed'
        WHEN "finishedAt" IS NULL THEN 'scoring' ELSE 'done' END,
      'why', CASE WHEN waiting > 0 THEN stopped WHEN played = 0 THEN
        (SELECT 'Every conversation failed. ' || error FROM "Trial" WHERE "experimentId" = e.id ORDER BY position LIMIT 1) END)
    FROM "Experiment" e, LATERAL (
      SELECT count(*) AS total, count(*) FILTER (WHERE state = 'waiting') AS waiting,
        count(*) FILTER (WHERE state = 'played') AS played, count(*) FILTER (WHERE state = 'failed') AS failed
      FROM "Trial" WHERE "experimentId" = e.id) trials
    WHERE e."datasetId" = ${datasetId})`;
}

export async function experimentOf(tx: Transaction, datasetId: string): Promise<ExperimentProgress | null> {
  const [row] = await tx.$queryRaw<{ progress: ExperimentProgress | null }[]>`
    SELECT ${progressIn(sql`${datasetId}`)} AS progress`;
  return row?.progress ?? null;
}

/** The first reason stands. Requests under way are left to finish, and their replies are kept. */
export async function stopExperiment(
  where: Prisma.ExperimentWhereInput,
  as: ExperimentStop,
  why: string,
  needed?: Tokens,
) {
  await db().experiment.updateMany({
    where: { ...where, stopped: null, trials: { some: { state: "waiting" } } },
    data: { stopped: storable(why), stoppedAs: as, needed },
  });
}
