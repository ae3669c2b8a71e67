import { setTimeout as sleep } from "node:timers/promises";
import { logError } from "../../log";
import type { Gateway } from "./gateway";
import { hasRoomToCheckpoint } from "./space";
import { keepUp } from "./upkeep";
import { dueVacuums } from "./vacuum";

const UPKEEP_INTERVAL_MS = 15_000;
const VACUUM_INTERVAL_MS = 3000;
/** Long enough for a request that was held up to make all its queries. */
const BETWEEN_VACUUMS_MS = 100;

/** Schedules what a real server's background processes do. Returns the function that stops it. */
export function startChores(gateway: Gateway, dataFolder: string): () => void {
  const stopping = new AbortController();
  const { signal } = stopping;
  const whileOpen: Gateway["exclusively"] = (work) =>
    gateway.exclusively(async (database) => signal.aborted || work(database));
  void repeat(UPKEEP_INTERVAL_MS, signal, () => whileOpen((database) => keepUp(database, dataFolder)));
  void repeat(VACUUM_INTERVAL_MS, signal, async () => {
    if (!(await hasRoomToCheckpoint(dataFolder))) return;
    const statements: string[] = [];
    await whileOpen(async (database) => statements.push(...(await dueVacuums(database))));
    for (const statement of statements) {
      await whileOpen((database) => database.exec(statement));
      await sleep(BETWEEN_VACUUMS_MS);
    }
  });
  return () => stopping.abort();
}

async function repeat(pauseMs: number, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  while (await sleep(pauseMs, true, { signal }).catch(() => false))
    await work().catch((error) => logError("database upkeep failed", error));
}
