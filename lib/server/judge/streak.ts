import type { FailureStreak } from "@/lib/llm/streak";
import { storable } from "@/lib/storable";
import { db } from "../db/client";

/** Kept with the work, so that the count goes on in the next batch, whichever worker takes it. */
export function streakColumns({ failuresInARow, lastFailure }: FailureStreak) {
  return { failuresInARow, lastFailure: lastFailure && storable(lastFailure) };
}

export async function saveStreak(runId: string, streak: FailureStreak): Promise<void> {
  await db().judging.updateMany({ where: { runId }, data: streakColumns(streak) });
}
