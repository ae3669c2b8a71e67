import { once } from "node:events";
import { mkdir, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { logError } from "../../log";
import { Gateway } from "./gateway";
import { socketPath, takeLock } from "./lock";
import { open } from "./open";
import { hasRoomToCheckpoint, hasRoomToOpen, keepReserve, whyNotOpened } from "./space";
import { keepUp } from "./upkeep";
import { dueVacuums } from "./vacuum";

const UPKEEP_INTERVAL_MS = 15_000;
const VACUUM_INTERVAL_MS = 3000;
/** Long enough for a request that was held up to make all its queries. */
const BETWEEN_VACUUMS_MS = 100;
const DRAIN_MS = 2000;
const ROOM_CHECK_MS = 1000;
const LOCK_TRIES = 12;

/**
 * Serves PGlite on a unix socket, never on TCP: it lets any password in. Returns the function that stops it.
 * Only a new process recovers from a crash. `restart` is called once the disk has room for that.
 */
export async function startEmbeddedDatabase(
  dataFolder: string,
  socketFolder: string,
  restart: () => void,
): Promise<() => Promise<void>> {
  let opened: (database: PGlite) => void = () => {};
  const gateway = new Gateway(new Promise((resolve) => (opened = resolve)), async ({ message }) => {
    logError("the database crashed", message);
    do await sleep(ROOM_CHECK_MS);
    while (!(await hasRoomToOpen(dataFolder)));
    restart();
  });
  const server = createServer((socket) => void gateway.serve(socket));
  await mkdir(socketFolder, { recursive: true, mode: 0o700 });
  await rm(socketPath(socketFolder), { force: true });
  await once(server.listen(socketPath(socketFolder)), "listening");

  try {
    await waitForLock(dataFolder, socketFolder);
    opened(
      await open(join(dataFolder, "database")).catch(async (error) => {
        throw await whyNotOpened(dataFolder, error);
      }),
    );
  } catch (error) {
    await rm(socketFolder, { recursive: true, force: true });
    throw error;
  }

  await keepReserve(dataFolder);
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
  return async () => {
    stopping.abort();
    const connections = () => new Promise((resolve) => server.getConnections((_, count) => resolve(count)));
    for (let waited = 0; waited < DRAIN_MS && (await connections()); waited += 50) await sleep(50);
    // The socket is the lock, so it goes only once the files are closed.
    await gateway.exclusively((database) => database.close());
    server.close();
    await rm(socketFolder, { recursive: true, force: true });
  };
}

async function repeat(pauseMs: number, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  while (await sleep(pauseMs, true, { signal }).catch(() => false))
    await work().catch((error) => logError("database upkeep failed", error));
}

/** The last holder may be shutting down, so it gets a moment. */
async function waitForLock(dataFolder: string, socketFolder: string): Promise<void> {
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    if (await takeLock(dataFolder, socketFolder)) return;
    await sleep(250);
  }
  throw new Error(`Turnwise is already running on ${dataFolder}. Stop it, or set TURNWISE_DATA_DIR to another folder.`);
}
