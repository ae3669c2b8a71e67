import { channel } from "node:diagnostics_channel";

/** Things that metrics count. A subject comes from our own code, such as a queue's name, and is never a user's text. */
export interface Occurrence {
  kind: "error" | "job" | "job-error" | "response" | "restart";
  subject: string;
  times: number;
}

// A channel, because the web app bundles this module more than once.
const occurrences = channel("turnwise.occurrences");

export function noteOccurrence(kind: Occurrence["kind"], subject = "", times = 1): void {
  occurrences.publish({ kind, subject, times } satisfies Occurrence);
}

export function onOccurrence(listener: (occurrence: Occurrence) => void): void {
  occurrences.subscribe((message) => listener(message as Occurrence));
}
