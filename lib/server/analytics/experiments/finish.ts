import { count, plural } from "@/lib/display";
import { protocolsDesignSchema, reportChoices } from "@/lib/experiment/design";
import { systemActor } from "../../access/actor";
import { getDataset } from "../../datasets/get";
import { db, type Prisma, sql } from "../../db/client";
import { parseStored, readJson } from "../../db/stored";
import { isServiceError } from "../../errors";
import { stepExperiment } from "../../experiments/claim";
import { headlineBasis } from "../../experiments/headline-basis";
import { listTrials } from "../../experiments/scan";
import type { Claim } from "../../jobs/task";
import { hasWaitingTrials } from "../../query/experiment";
import { ACTIVE_STATES } from "../../query/import-states";
import { createReport, refreshReport } from "../reports/save";
import { headlineOf, needsNewHeadline } from "./headline";

const LEFT_OUT = "Left out because they failed before their end: ";

const due = sql`("finishedAt" IS NULL OR (${needsNewHeadline})) AND NOT ${hasWaitingTrials}
  AND NOT EXISTS (SELECT FROM "Import" WHERE "datasetId" = "Experiment"."datasetId" AND state::text = ANY(${ACTIVE_STATES}))
  AND NOT EXISTS (SELECT FROM "Result" WHERE state = 'pending' AND "queuedAt" IS NULL
    AND "runId" = (SELECT "currentRunId" FROM "Dataset" WHERE id = "Experiment"."datasetId"))`;

/**
 * Ends an experiment that is all played and scored. One that compares protocols gets its report first, and any
 * other its headline, which is made again whenever its scores change.
 */
export function finishNextExperiment(signal?: AbortSignal): Promise<boolean> {
  return stepExperiment({ due, work: finish, giveUp }, signal);
}

async function finish(claim: Claim): Promise<void> {
  const [id] = claim.ids;
  const experiment = await db().experiment.findUnique({ where: { id }, include: { dataset: true } });
  if (!experiment) return;
  const { datasetId, dataset, design } = experiment;
  if (!hasReport(experiment)) return end(claim, { headline: await headlineOf(experiment, dataset.workspaceId) });
  try {
    await saveReport(id, dataset, design);
    await end(claim, { reportId: id, reportError: null });
  } catch (error) {
    if (!isServiceError(error)) throw error;
    // Someone has given the dataset more work since the claim, so this comes due again.
    if (error.code !== "not_found" && (await getDataset(systemActor(dataset.workspaceId), datasetId)).busy) return;
    await end(claim, { reportError: error.message });
  }
}

async function giveUp(claim: Claim): Promise<void> {
  const headline = { ...(await headlineBasis(claim.ids[0])), text: null };
  await end(claim, { reportError: "Making the report kept stopping the worker.", headline });
}

/** A report would count an adversary's own turns, so the scorecard stands in its place. */
function hasReport({ kind, design }: { kind: string; design: unknown }): boolean {
  return kind === "protocols" && !parseStored("Experiment.design", protocolsDesignSchema, design).adversary;
}

/** The report has the experiment's id, so a second try finds it. Trials that were retried later add a version. */
async function saveReport(id: string, dataset: { id: string; workspaceId: string }, design: unknown): Promise<void> {
  const actor = systemActor(dataset.workspaceId);
  const trials = await listTrials(actor, id);
  const played = trials.filter(({ state }) => state === "played").map(({ metadata }) => metadata);
  const last = await db().reportVersion.findFirst({
    where: { reportId: id },
    orderBy: { number: "desc" },
    select: { number: true, sources: true },
  });
  let number = last?.number;
  if (!last) {
    const choices = reportChoices(parseStored("Experiment.design", protocolsDesignSchema, design), played);
    number = (await createReport(actor, { datasetIds: [dataset.id], ...choices }, id)).version;
  } else {
    const position = { gt: readJson("ReportVersion.sources", last.sources)[0]?.lastPosition };
    if (await db().conversation.findFirst({ where: { datasetId: dataset.id, position }, select: { id: true } }))
      number = (await refreshReport(actor, id)).version;
  }
  const failed = trials.length - played.length;
  await db().reportVersion.updateMany({
    where: { reportId: id, number, OR: [{ notes: "" }, { notes: { startsWith: LEFT_OUT, endsWith: " planned." } }] },
    data: {
      notes: failed > 0 ? `${LEFT_OUT}${count(failed)} of the ${plural(trials.length, "conversation")} planned.` : "",
    },
  });
}

async function end({ ids: [id], leaseId }: Claim, outcome: Prisma.ExperimentUncheckedUpdateManyInput) {
  const where = { id, leaseId, trials: { none: { state: "waiting" as const } } };
  await db().$transaction([
    db().experiment.updateMany({ where, data: outcome }),
    db().experiment.updateMany({ where: { ...where, finishedAt: null }, data: { finishedAt: new Date() } }),
  ]);
}
