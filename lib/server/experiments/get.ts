import type { Actor } from "../access/actor";
import { db, sql } from "../db/client";
import { readJson } from "../db/stored";
import { notFound } from "../errors";
import { type ExperimentProgress, experimentOf, progressIn } from "../query/experiment";
import { countHidden, countHiddenByDataset } from "../query/visibility";
import { findExperiment } from "./find";
import { hasFreshHeadline } from "./headline-basis";

const LISTED_FAILURES = 5;

export type ExperimentDetail = Awaited<ReturnType<typeof getExperiment>>;
export type ExperimentSummary = Awaited<ReturnType<typeof listExperiments>>[number];

export async function getExperiment(actor: Actor, id: string) {
  // First, so that one which is done is never shown without its report.
  const progress = await experimentOf(db(), (await findExperiment(actor, id)).datasetId);
  if (!progress) throw notFound("experiment");
  const { datasetId, dataset, author, createdAt, finishedAt, reportId, reportError, obstacle, ...stored } =
    await findExperiment(actor, id);
  const runId = dataset.currentRunId;
  const failures = await db().$queryRaw<{ error: string; count: number }[]>`
    SELECT error, count(*)::int AS count FROM "Trial" WHERE "experimentId" = ${id} AND state = 'failed'
    GROUP BY error ORDER BY count DESC, error LIMIT ${LISTED_FAILURES}`;
  const isScored = { results: { some: { runId: runId ?? "", state: "classified" as const } } };
  return {
    ...progress,
    name: dataset.name,
    datasetId,
    runId,
    author,
    createdAt,
    finishedAt,
    design: readJson("Experiment.design", stored.design),
    cap: readJson("Experiment.cap", stored.cap),
    usage: readJson("Experiment.usage", stored.usage),
    scored: await db().trial.count({ where: { experimentId: id, conversation: isScored } }),
    failures,
    hidden: await countHidden(actor, [datasetId]),
    obstacle,
    reportId,
    reportError,
  };
}

interface Row {
  progress: ExperimentProgress;
  name: string;
  datasetId: string;
  author: string;
  createdAt: Date;
  reportId: string | null;
  isMixedTeam: boolean;
  headline: string | null;
  cap: unknown;
  usage: unknown;
}

/** Newest first. A headline is left out if its scores have changed, or if it counts what the actor must audit blind. */
export async function listExperiments(actor: Actor) {
  const hidden = await countHiddenByDataset(actor);
  const rows = await db().$queryRaw<Row[]>`
    SELECT ${progressIn(sql`d.id`)} AS progress, d.name, "datasetId", author, "Experiment"."createdAt", "reportId", cap, usage,
      design @> '{"asked": {"mix": true}}' AS "isMixedTeam",
      CASE WHEN ${hasFreshHeadline} THEN headline ->> 'text' END AS headline
    FROM "Experiment" JOIN "Dataset" d ON d.id = "datasetId"
    WHERE d."workspaceId" = ${actor.workspaceId} ORDER BY "Experiment"."createdAt" DESC`;
  return rows.map(({ progress, cap, usage, ...row }) => ({
    ...progress,
    ...row,
    headline: progress.state === "done" && !hidden.has(row.datasetId) ? row.headline : null,
    cap: readJson("Experiment.cap", cap),
    usage: readJson("Experiment.usage", usage),
  }));
}
