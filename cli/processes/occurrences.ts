import { subscribe } from "node:diagnostics_channel";
import type { ServerResponse } from "node:http";
import { noteOccurrence, type Occurrence, onOccurrence } from "@/lib/server/occurrences";

const SEND_MS = 1000;

/** Passes this process's counts to its parent, which serves the metrics. */
export function forwardOccurrences(): void {
  if (!process.env.TURNWISE_METRICS_PORT) return;
  const unsent = new Map<string, Occurrence>();
  onOccurrence(({ kind, subject, times }) => {
    const key = `${kind} ${subject}`;
    unsent.set(key, { kind, subject, times: times + (unsent.get(key)?.times ?? 0) });
  });
  subscribe("http.server.response.finish", (message) => {
    const { statusCode } = (message as { response: ServerResponse }).response;
    noteOccurrence("response", `${Math.floor(statusCode / 100)}xx`);
  });
  setInterval(() => {
    if (unsent.size > 0 && process.connected) process.send?.({ occurrences: [...unsent.values()] }, () => {});
    unsent.clear();
  }, SEND_MS).unref();
}
