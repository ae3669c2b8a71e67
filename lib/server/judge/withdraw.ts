import { RemoteBatches } from "@/lib/llm/batch/remote";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { logError } from "../log";
import { endpointOfRun, readSavedJudge } from "./settings";

/** For a dataset that is about to go, since nothing would then collect its batches. A fault must not keep it here. */
export async function withdrawBatches(datasetId: string): Promise<void> {
  for (const judging of await db().judging.findMany({ where: { run: { datasetId }, batchState: { not: null } } })) {
    try {
      const batch = readJson("Judging.openBatch", judging.openBatch);
      if (!batch) continue;
      const remote = new RemoteBatches(endpointOfRun(judging, await readSavedJudge()));
      const id = batch.id ?? (await remote.findByFile(batch.fileId));
      if (id) await remote.cancel(id);
      await remote.discard(batch.fileId);
    } catch (error) {
      logError("could not cancel a deleted dataset's batch", error);
    }
  }
}
