import { HOUR_MS } from "@/lib/duration";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { standingRunId } from "../runs/start";

/** The run that scores new conversations, its labels, which are unknown until it is prepared, and how long results are kept. */
export async function watchedRun(datasetId: string) {
  const dataset = await db().dataset.findUnique({
    where: { id: datasetId },
    select: { currentRunId: true, keepDays: true },
  });
  const id = dataset && (await standingRunId(db(), datasetId, dataset.currentRunId));
  const run = id ? await db().run.findUnique({ where: { id }, select: { id: true, thresholds: true } }) : null;
  const thresholds = run && readJson("Run.thresholds", run.thresholds);
  if (!run || !thresholds) return undefined;
  return { id: run.id, labels: Object.keys(thresholds), keptMs: (dataset?.keepDays ?? Infinity) * 24 * HOUR_MS };
}
