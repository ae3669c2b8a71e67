import { setTimeout as sleep } from "node:timers/promises";
import { db } from "./db/client";

const PATIENCE_MS = 5000;

export function databaseAnswers(): Promise<boolean> {
  return Promise.race([
    db().$queryRaw`SELECT 1`.then(
      () => true,
      () => false,
    ),
    sleep(PATIENCE_MS, false, { ref: false }),
  ]);
}
