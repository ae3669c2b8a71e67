import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage } from "@/lib/error-message";
import { logError } from "../log";
import { noteOccurrence } from "../occurrences";

const POLL_MS = 500;
const EAGER_POLL_MS = 100;
const BRISK_POLL_MS = 25;
const AFTER_ERROR_MS = 2000;

/** Does one piece of work, and says whether there was any. */
export type Job = (signal: AbortSignal) => Promise<boolean>;

/** Queues run side by side. Each does one piece of work at a time, from the first of its jobs that has any. */
export type Queues = Record<string, Job[]>;

/**
 * Returns the function that stops them. No error does, so they outlive a restart of the database. Someone is waiting on
 * the work of a `brisk` queue, so it looks more often in the minutes after it last had any. An `eager` one always does.
 */
export function startQueues(
  queues: Queues,
  { brisk = [], eager = [] }: { brisk?: string[]; eager?: string[] } = {},
): () => void {
  const stopping = new AbortController();
  for (const [name, jobs] of Object.entries(queues))
    void serve(name, jobs, stopping.signal, brisk.includes(name), eager.includes(name) ? EAGER_POLL_MS : POLL_MS);
  return () => stopping.abort();
}

async function serve(name: string, jobs: Job[], signal: AbortSignal, isBrisk: boolean, pollMs: number): Promise<void> {
  let lastFault: string | undefined;
  let lastWork = 0;
  noteOccurrence("job-error", name, 0);
  while (!signal.aborted) {
    try {
      const worked = await runFirstDue(jobs, signal);
      lastFault = undefined;
      noteOccurrence("job", name, worked ? 1 : 0);
      if (worked) lastWork = Date.now();
      else await sleep(isBrisk ? Math.min(pollMs, BRISK_POLL_MS + (Date.now() - lastWork) / 1000) : pollMs);
    } catch (error) {
      // Stopping closes the database under whatever is running, which is no fault. An outage is logged once.
      if (!signal.aborted && errorMessage(error) !== lastFault) logError(`${name} job failed`, error);
      lastFault = errorMessage(error);
      noteOccurrence("job-error", name);
      await sleep(AFTER_ERROR_MS);
    }
  }
}

async function runFirstDue(jobs: Job[], signal: AbortSignal): Promise<boolean> {
  for (const job of jobs) if (!signal.aborted && (await job(signal))) return true;
  return false;
}

/** A job for when a worker starts. It is tried until it succeeds. */
export function atStart(work: () => Promise<void>): Job {
  let isDone = false;
  return async () => {
    if (isDone) return false;
    await work();
    isDone = true;
    return true;
  };
}
