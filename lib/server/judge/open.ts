import type { Classifier } from "@/lib/classify/contract";
import { loadClassifier } from "@/lib/classify/registry/load";
import { errorMessage } from "@/lib/error-message";
import { ModelClient } from "@/lib/llm/client";
import { FailureStreak } from "@/lib/llm/streak";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import type { PreparedRun } from "../runs/batches";
import { guarded } from "./database-fault";
import { storedLedger } from "./ledger";
import { replyCache } from "./replies";
import { endpointOfRun, RUBRIC_CHANGED, readSavedJudge } from "./settings";

/** Why a run cannot go on until someone acts. */
export interface Stop {
  stop: string;
}

/**
 * A run's judge, which asks `shouldStop` before each request. Throws if the database fails. Whatever else is wrong would
 * be wrong next time too, so it stops the run.
 */
export async function openJudge(
  run: PreparedRun,
  shouldStop: () => Promise<boolean>,
): Promise<{ judge: Classifier; streak: FailureStreak } | Stop> {
  const judging = await db().judging.findUnique({ where: { runId: run.id } });
  if (!judging) return { stop: "The run was deleted." };
  const saved = await readSavedJudge();
  const streak = new FailureStreak(judging.failuresInARow, judging.lastFailure);

  let hasFault = false;
  const onFault = () => {
    hasFault = true;
  };
  const { get, set } = replyCache(run.datasetId);
  const cache = { get: guarded(get, onFault), set: guarded(set, onFault) };
  const ledger = guarded(storedLedger("Judging", run.id), onFault);
  // After a fault, further replies might be paid for and not kept.
  const isOver = async () => (await guarded(shouldStop, onFault)()) || hasFault;

  try {
    const client = new ModelClient(endpointOfRun(judging, saved), ledger, isOver, { streak });
    const judge = await loadClassifier(run.classifier, {
      llm: { client, labels: readJson("Judging.labels", judging.labels), cache },
    });
    return judge.version === run.version ? { judge, streak } : { stop: RUBRIC_CHANGED };
  } catch (error) {
    return { stop: errorMessage(error) };
  }
}
