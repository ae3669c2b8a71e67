import type { ReceivedTrace } from "./trace";

/** How long nothing must arrive for a trace before it is read. SDKs export every 5 s unless told otherwise. */
export const QUIET_MS = { whole: 500, content: 7_000, parent: 30_000 };
/** A trace that never falls quiet is read this long after the oldest of its unread items came. */
const LONGEST_MS = { whole: 2_000, content: 15_000, parent: 120_000 };
/** A trace is read whole each time, so a large one is read less often. That bounds its share of the worker. */
export const BYTES_PER_MS = 1000;

export interface Arrivals {
  waitingSince: Date;
  arrivedAt: Date;
}

export function settlesAt(lacks: ReceivedTrace["lacks"], { waitingSince, arrivedAt }: Arrivals): Date {
  const state = lacks ?? "whole";
  return new Date(Math.min(arrivedAt.getTime() + QUIET_MS[state], waitingSince.getTime() + LONGEST_MS[state]));
}
