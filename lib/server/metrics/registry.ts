import { setTimeout as sleep } from "node:timers/promises";
import { Counter, Gauge, Registry } from "prom-client";
import { logError } from "../log";
import { type Occurrence, onOccurrence } from "../occurrences";
import { countFailures, readBacklogs } from "./backlogs";

/** Half of what Prometheus allows a scrape, so that a database that hangs is reported and not waited for. */
const PATIENCE_MS = 5000;

/** Starts counting, and returns what writes the metrics in Prometheus's text format. */
export function startMetrics(): () => Promise<string> {
  const registry = new Registry();
  const options = (name: string, help: string, ...labelNames: string[]) => ({
    name: `turnwise_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const counters: Record<Occurrence["kind"], Counter> = {
    job: new Counter(options("jobs_total", "Pieces of work done here.", "queue")),
    "job-error": new Counter(options("job_errors_total", "Times that a queue's work threw here.", "queue")),
    response: new Counter(options("http_responses_total", "Requests answered here.", "status")),
    error: new Counter(options("errors_total", "Errors met here, in requests and in work.", "cause")),
    restart: new Counter(options("restarts_total", "Child processes that died here.", "process")),
  };
  // A series that first appears at 1 shows no increase.
  for (const status of ["2xx", "3xx", "4xx", "5xx"]) counters.response.labels(status).inc(0);
  for (const cause of ["database_down", "other"]) counters.error.labels(cause).inc(0);
  onOccurrence(({ kind, subject, times }) => counters[kind].labels(subject).inc(times));

  const up = new Gauge(options("database_up", "Whether the database answered this scrape."));
  const depth = new Gauge(options("queue_depth", "Work that waits or is under way, in the whole database.", "queue"));
  const lag = new Gauge(options("queue_lag_seconds", "How long the oldest of that work has waited.", "queue"));
  const failed = new Gauge(options("failed", "Work that was given up, in the whole database.", "work"));

  const read = () =>
    Promise.all([readBacklogs(), countFailures()]).catch((error) => logError("could not read the queues", error));
  // Scrapes share a reading, so that they cannot pile up on a slow database.
  let reading: ReturnType<typeof read> | undefined;

  return async () => {
    reading ??= read().finally(() => {
      reading = undefined;
    });
    const state = await Promise.race([reading, sleep(PATIENCE_MS, undefined, { ref: false })]);
    for (const gauge of [depth, lag, failed]) gauge.reset();
    up.set(state ? 1 : 0);
    const [backlogs, failures] = state || [[], {}];
    for (const backlog of backlogs) {
      depth.labels(backlog.queue).set(backlog.depth);
      if (backlog.lag !== null) lag.labels(backlog.queue).set(Math.max(0, backlog.lag));
    }
    for (const [work, count] of Object.entries(failures)) failed.labels(work).set(count);
    return registry.metrics();
  };
}
