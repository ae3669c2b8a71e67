import type { FailureStreak } from "@/lib/llm/streak";
import { storable } from "@/lib/storable";
import { db } from "../db/client";

/** Kept with the run, so that the count goes on in the next batch, whichever worker takes it. */
export async function saveStreak(runId: string, { failuresInARow, lastFailure }: FailureStreak): Promise<void> {
  await db().judging.updateMany({
    where: { runId },
    data: { failuresInARow, lastFailure: lastFailure && storable(lastFailure) },
  });
}
