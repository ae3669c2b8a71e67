import { statfs } from "node:fs/promises";
import { errorMessage } from "@/lib/error-message";

const MB = 1 << 20;
/** Enough to make a new database, or to recover one and start a new log segment. */
const MB_TO_OPEN = 64;

async function hasFree(folder: string, bytes: number): Promise<boolean> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize >= bytes;
}

export const hasRoomToOpen = (folder: string): Promise<boolean> => hasFree(folder, MB_TO_OPEN * MB);

/** A checkpoint writes a few small files, and stops the whole database if it cannot. */
export const hasRoomToCheckpoint = (folder: string): Promise<boolean> => hasFree(folder, MB);

/** PGlite says only "Aborted()", whatever kept it from opening. */
export async function whyNotOpened(folder: string, error: unknown): Promise<Error> {
  return new Error(
    (await hasRoomToOpen(folder))
      ? `The database in ${folder} did not open (${errorMessage(error)}). If a power cut has damaged it, restore one of its backups into a new TURNWISE_DATA_DIR.`
      : `The disk that holds ${folder} is full or nearly so, and the database did not open. Free ${MB_TO_OPEN} MB or more there, and start again.`,
  );
}
