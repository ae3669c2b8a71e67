import { once } from "node:events";
import { mkdir, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { logError } from "../../log";
import { startChores } from "./chores";
import { Gateway } from "./gateway";
import { socketPath, takeLock } from "./lock";
import { open } from "./open";
import { hasRoomToOpen, keepReserve, whyNotOpened } from "./space";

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
  const stopChores = startChores(gateway, dataFolder);
  return async () => {
    stopChores();
    const connections = () => new Promise((resolve) => server.getConnections((_, count) => resolve(count)));
    for (let waited = 0; waited < DRAIN_MS && (await connections()); waited += 50) await sleep(50);
    // The socket is the lock, so it goes only once the files are closed.
    await gateway.exclusively((database) => database.close());
    server.close();
    await rm(socketFolder, { recursive: true, force: true });
  };
}

/** The last holder may be shutting down, so it gets a moment. */
async function waitForLock(dataFolder: string, socketFolder: string): Promise<void> {
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    if (await takeLock(dataFolder, socketFolder)) return;
    await sleep(250);
  }
  throw new Error(`Turnwise is already running on ${dataFolder}. Stop it, or set TURNWISE_DATA_DIR to another folder.`);
}
