import { errorMessage } from "@/lib/error-message";
import type { Occurrence } from "@/lib/server/occurrences";
import { stayLean } from "./memory";

export interface ChildReport {
  error?: string;
  /** Counts for the metrics. A report that has them says nothing of starting. */
  occurrences?: Occurrence[];
}

const GRACE_MS = 8000;

/** Runs a child for exactly as long as its parent holds the channel, which the system closes even on `kill -9`. */
export async function runAsChild(start: () => Promise<() => Promise<void>>): Promise<void> {
  stayLean();
  // Ctrl-C reaches the whole process group. The parent answers it by stopping its children in order.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
  const released = new Promise((resolve) => (process.connected ? process.once("disconnect", resolve) : resolve(null)));
  void released.then(() => setTimeout(() => process.exit(1), GRACE_MS));
  try {
    const stop = await start();
    await report({});
    await released;
    await stop();
    process.exit(0);
  } catch (error) {
    await report({ error: errorMessage(error) });
    process.exit(1);
  }
}

function report(message: ChildReport): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}
