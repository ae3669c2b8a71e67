import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import type { Tuning } from "../db/tuning";
import { newId } from "../ids";
import { BIN } from "../query/dataset";

/**
 * What the next version of a tuned classifier would learn from: these datasets, and all that taught the version before
 * it. That is the latest of the classifier called `name`, or else the one behind the datasets' main runs. A name that is
 * not in use starts a new classifier from there. The caller has checked that the datasets are the actor's.
 */
export async function planTuning(actor: Actor, datasetIds: string[], name?: string): Promise<Tuning> {
  const found = await db().dataset.findMany({
    where: { id: { in: datasetIds }, workspaceId: { not: BIN } },
    select: { id: true, name: true, currentRun: { select: { classifier: true, tuning: true, tunedVersionId: true } } },
  });
  const datasets = datasetIds.flatMap((id) => found.filter((dataset) => dataset.id === id));
  const mainRuns = datasets.flatMap(({ currentRun }) => currentRun ?? []);
  const current = mainRuns.map(continuing).find(Boolean);
  const continued = name ? await latestOf(actor, name) : current;
  const earlier = continued ?? current;
  const isFast = (run: (typeof mainRuns)[number]) =>
    (readJson("Run.tuning", run.tuning)?.base ?? run.classifier) === "builtin-fast";
  return {
    classifierId: continued?.classifierId ?? newId(),
    name: name ?? earlier?.name ?? datasets[0]?.name ?? "Tuned",
    author: actor.name,
    base: earlier?.base ?? (mainRuns.length > 0 && mainRuns.every(isFast) ? "builtin-fast" : "builtin"),
    datasetIds: [...new Set([...(earlier?.datasetIds ?? []), ...datasetIds])],
    judgeRunIds: earlier?.judgeRunIds ?? [],
    thresholds: earlier?.thresholds ?? {},
  };
}

/** A tuned run's tuning, for a later version to start from. If its classifier has been deleted, that is a new one. */
export function continuing(run: { tuning: unknown; tunedVersionId: string | null }): Tuning | null {
  const tuning = readJson("Run.tuning", run.tuning);
  return tuning?.learned && !run.tunedVersionId ? { ...tuning, classifierId: newId() } : tuning;
}

async function latestOf({ workspaceId }: Actor, name: string): Promise<Tuning | null> {
  const latest = await db().tunedVersion.findFirst({
    where: { classifier: { workspaceId, name } },
    orderBy: { number: "desc" },
    select: { tuning: true },
  });
  return latest && readJson("TunedVersion.tuning", latest.tuning);
}
