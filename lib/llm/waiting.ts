import { setTimeout as sleep } from "node:timers/promises";
import type { APIError } from "openai";

export interface Clock {
  now(): number;
  sleep(ms: number): Promise<unknown>;
}

export const REAL_CLOCK: Clock = { now: () => Date.now(), sleep };

const FIRST_WAIT_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;

/** Their waits come to over 90 seconds, which outlasts a limit that is counted by the minute. */
export const RATE_LIMIT_RETRIES = 8;

export function backoffMs(failures: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_BACKOFF_MS) * (1 + Math.random() / 2);
}

/** Gemini gives the wait only in the body: exactly in its message, and rounded down in `retryDelay`. */
export function askedWaitMs({ headers, error }: APIError): number | undefined {
  const header = headers?.get("retry-after") ?? "";
  const body = JSON.stringify(error ?? "");
  const waits = [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    1000 * Number(header || Number.NaN),
    Date.parse(header) - Date.now(),
    1000 * Number(body.match(/(?:retry|try again) in ([\d.]+)s/i)?.[1]),
    1000 * (1 + Number(body.match(/retryDelay[\\":\s]+([\d.]+)s/)?.[1])),
  ];
  return waits.find(Number.isFinite);
}
