import type { Cap } from "@/lib/llm/budget";
import type { Actor } from "../access/actor";
import { deleteDataset } from "../datasets/delete";
import { db, Prisma } from "../db/client";
import { readJson } from "../db/stored";
import { ServiceError } from "../errors";
import { lockDataset } from "../query/dataset";
import { stopExperiment } from "../query/experiment";
import { addPendingResults, standingRunId } from "../runs/start";
import { requireCapHolds, requireRoom } from "./cap";
import { findExperiment } from "./find";

export interface ExperimentAction {
  /** `retry` resumes too, and plays the failed trials again from where each failed. */
  action: "pause" | "resume" | "retry";
  /** For all that the experiment spends, with what it has spent already. Without one, the old cap stays. */
  cap?: Cap;
}

export async function controlExperiment(actor: Actor, id: string, { action, cap }: ExperimentAction): Promise<void> {
  const experiment = await findExperiment(actor, id, "editor");
  const { datasetId } = experiment;
  if (action === "pause") return stopExperiment({ id }, "paused", `Paused by ${actor.name}.`);
  if (cap) {
    requireCapHolds(cap, readJson("Experiment.endpoints", experiment.endpoints));
    requireRoom(cap, readJson("Experiment.usage", experiment.usage), readJson("Experiment.needed", experiment.needed));
  }
  await db().$transaction(async (tx) => {
    const dataset = await lockDataset(tx, datasetId);
    if (action === "retry")
      await tx.trial.updateMany({
        where: { experimentId: id, state: "failed" },
        data: { state: "waiting", error: null },
      });
    const { count } = await tx.experiment.updateMany({
      where: { id, trials: { some: { state: "waiting" } } },
      data: {
        stopped: null,
        stoppedAs: null,
        needed: Prisma.DbNull,
        cap,
        failuresInARow: 0,
        finishedAt: null,
        attempts: 0,
      },
    });
    if (count === 0) throw new ServiceError("conflict", "This experiment has nothing left to play.");
    // Cancelling the dataset's work also took back its scoring.
    const runId = await standingRunId(tx, datasetId, dataset?.currentRunId ?? null);
    if (runId) await addPendingResults(tx, { id: runId, datasetId });
  });
}

/** Its dataset goes with it. A saved report stays. */
export async function deleteExperiment(actor: Actor, id: string): Promise<void> {
  await deleteDataset(actor, (await findExperiment(actor, id, "editor")).datasetId);
}
