import { errorMessage } from "@/lib/error-message";
import { db } from "../db/client";
import { hasRoomToCheckpoint } from "../db/embedded/space";
import { DISK_FULL, isDiskFull } from "../errors";
import { logError } from "../log";

const REMEMBERED_MS = 2000;
const READ_ONLY =
  "The database accepts no writes. It may be a replica, or its host may have locked it for lack of space.";

/**
 * PostgreSQL cannot be asked for its free space, so this writes a megabyte and rolls it back. The table is new because
 * an old one may have room inside it on a full disk, and unlogged so that the rows reach no log or replica.
 */
const TRIAL_WRITE = `DO $$ BEGIN
  EXECUTE format('CREATE UNLOGGED TABLE turnwise_health_%s AS SELECT generate_series(1, 29000)', pg_backend_pid());
  RAISE SQLSTATE 'TW000';
EXCEPTION WHEN SQLSTATE 'TW000' THEN NULL;
END $$`;

let trial: Promise<string | null> | undefined;

/** Why the database could not store more, or null if it could. */
export async function whyUnwritable(): Promise<string | null> {
  const embeddedFolder = process.env.TURNWISE_EMBEDDED_FOLDER;
  if (embeddedFolder) return (await hasRoomToCheckpoint(embeddedFolder)) ? null : DISK_FULL;
  // Anyone may ask, so callers share one trial for a moment.
  trial ??= tryWriting().finally(() => setTimeout(() => (trial = undefined), REMEMBERED_MS).unref());
  return trial;
}

async function tryWriting(): Promise<string | null> {
  try {
    await db().$executeRawUnsafe(TRIAL_WRITE);
  } catch (error) {
    if (isDiskFull(error)) return DISK_FULL;
    if (errorMessage(error).includes("`25006`")) return READ_ONLY;
    // A host that forbids the trial may still store everything else.
    logError("the health check could not try a write", error);
  }
  return null;
}
