import { closeDatabase } from "@/lib/server/db/lifecycle";
import { stayLean } from "../processes/memory";
import type { Child } from "./child";
import { serveMetrics } from "./metrics";

/** Runs `startUp`, waits for a signal, and then stops the children that it launched, last first. */
export async function supervise(startUp: (launch: (child: Child) => Promise<void>) => Promise<void>): Promise<void> {
  let started = false;
  let stopping = false;
  await serveMetrics(() => started && !stopping);
  stayLean();
  const children: Child[] = [];
  const signalled = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
  const launch = async (child: Child) => {
    if (stopping) throw new Error("Stopped while starting.");
    children.unshift(child);
    await child.start();
  };
  try {
    await Promise.race([startUp(launch), signalled]);
    started = true;
    await signalled;
    console.error("Stopping…");
  } finally {
    stopping = true;
    await closeDatabase();
    for (const child of children) await child.stop();
  }
}
