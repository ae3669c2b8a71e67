import { db, type Sql, sql } from "../db/client";
import { type Claim, runTask } from "../jobs/task";
import { stopJudgeRun } from "./control";
import { claimLock } from "./exclusive";

/** A stopped run may still have a batch to collect. */
export const AFTER_STOP_MS = 60_000;

interface Stepping {
  /** A condition on `Judging`. */
  due: Sql;
  /** Returns how many milliseconds to wait before the run's next step. */
  step(claim: Claim): Promise<number>;
  whyGivenUp: string;
}

/** Takes one step of work that concerns a judge's whole run, and that one worker at a time must do. */
export function stepJudging({ due, step, whyGivenUp }: Stepping, signal?: AbortSignal): Promise<boolean> {
  return runTask(
    {
      table: "Judging",
      key: "runId",
      due: sql`("dueAt" IS NULL OR "dueAt" <= now()) AND ${due}`,
      order: sql`"dueAt" NULLS FIRST`,
      lock: claimLock,
      shownOn: null,
      work: async (claim) => release(claim, await step(claim)),
      async giveUp(claim) {
        await stopJudgeRun(await db().run.findUniqueOrThrow({ where: { id: claim.ids[0] } }), whyGivenUp);
        await release(claim, AFTER_STOP_MS);
      },
    },
    signal,
  );
}

async function release({ ids: [runId], leaseId }: Claim, waitMs: number): Promise<void> {
  await db().$executeRaw`
    UPDATE "Judging" SET attempts = 0, "leaseId" = NULL, "leaseUntil" = NULL,
      "dueAt" = date_trunc('milliseconds', now()) + ${waitMs} * interval '1 ms'
    WHERE "runId" = ${runId} AND "leaseId" = ${leaseId}`;
}
