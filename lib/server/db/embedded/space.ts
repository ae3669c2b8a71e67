import { randomBytes } from "node:crypto";
import { rm, stat, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage } from "@/lib/error-message";

const MB = 1 << 20;
/** Enough to make a new database, or to recover one and start a new log segment. */
const MB_TO_OPEN = 64;
const RESERVE_BYTES = MB / 2;

async function hasFree(folder: string, bytes: number): Promise<boolean> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize >= bytes;
}

export const hasRoomToOpen = (folder: string, besides = 0): Promise<boolean> =>
  hasFree(folder, MB_TO_OPEN * MB + besides);

/** A checkpoint writes a few small files, and stops the whole database if it cannot. */
export const hasRoomToCheckpoint = (folder: string): Promise<boolean> => hasFree(folder, MB);

const reservePath = (folder: string) => join(folder, "reserve");

/** Sets a little space aside, or as much of it as there is. Random, so that no file system can compress it away. */
export async function keepReserve(folder: string): Promise<void> {
  const held = await stat(reservePath(folder)).catch(() => undefined);
  if (held?.size !== RESERVE_BYTES) await writeFile(reservePath(folder), randomBytes(RESERVE_BYTES)).catch(() => {});
}

export const releaseReserve = (folder: string): Promise<void> => rm(reservePath(folder), { force: true });

/** PGlite says only "Aborted()", whatever kept it from opening. */
export async function whyNotOpened(folder: string, error: unknown): Promise<Error> {
  return new Error(
    (await hasRoomToOpen(folder))
      ? `The database in ${folder} did not open (${errorMessage(error)}). If a power cut has damaged it, restore one of its backups into a new TURNWISE_DATA_DIR.`
      : `The disk that holds ${folder} is full or nearly so, and the database did not open. Free ${MB_TO_OPEN} MB or more there, and start again.`,
  );
}
