import { setTimeout as sleep } from "node:timers/promises";
import { db } from "../db/client";
import { DISK_FULL, isDiskFull } from "../errors";
import { whyUnwritable } from "./writable";

const PATIENCE_MS = 5000;
export const NO_ANSWER = "The database is not answering.";

/** Why the server cannot do its work, or null if it can. */
export function whyUnavailable(): Promise<string | null> {
  return Promise.race([
    db().$queryRaw`SELECT 1`.then(whyUnwritable, (error) => (isDiskFull(error) ? DISK_FULL : NO_ANSWER)),
    sleep(PATIENCE_MS, NO_ANSWER, { ref: false }),
  ]);
}
