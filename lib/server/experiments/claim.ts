import { db, type Sql, sql } from "../db/client";
import { type Claim, runTask } from "../jobs/task";

interface Step {
  /** A condition on `Experiment`. */
  due: Sql;
  work(claim: Claim): Promise<void>;
  giveUp(claim: Claim): Promise<void>;
}

/** Holds the experiment that has waited longest, for one step. */
export function stepExperiment({ due, work, giveUp }: Step, signal?: AbortSignal): Promise<boolean> {
  const thenRelease = (step: Step["work"]) => async (claim: Claim) => {
    await step(claim);
    await db().$executeRaw`
      UPDATE "Experiment" SET attempts = 0, obstacle = NULL, "leaseId" = NULL, "leaseUntil" = NULL, "servedAt" = now()
      WHERE id = ${claim.ids[0]} AND "leaseId" = ${claim.leaseId}`;
  };
  const order = sql`"servedAt" NULLS FIRST, "createdAt"`;
  return runTask({ table: "Experiment", due, order, work: thenRelease(work), giveUp: thenRelease(giveUp) }, signal);
}
