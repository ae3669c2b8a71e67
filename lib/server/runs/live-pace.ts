import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../jobs/queues";

/** A batch takes as many queries for one turn as for fifty, so turns are given this long to gather. */
const GATHER_MS = 300;
/** A file still gets a conversation in this often, however far behind live turns are. */
const LONGEST_GIVE_WAY_MS = 3000;
const LOOK_MS = 20;

let isLiveBusy = false;

/** The job of the live queue, made to rest when it is ahead. Files are classified in its rests. */
export function paced(job: Job): Job {
  return async (signal) => {
    const restsUntil = performance.now() + GATHER_MS;
    let worked = false;
    isLiveBusy = true;
    try {
      worked = await job(signal);
    } finally {
      isLiveBusy = worked && performance.now() >= restsUntil;
    }
    if (worked && !isLiveBusy) await sleep(restsUntil - performance.now());
    return worked;
  };
}

export async function giveWayToLive(): Promise<void> {
  const until = performance.now() + LONGEST_GIVE_WAY_MS;
  while (isLiveBusy && performance.now() < until) await sleep(LOOK_MS);
}
