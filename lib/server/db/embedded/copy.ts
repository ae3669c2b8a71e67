import { createWriteStream } from "node:fs";
import { mkdir, open, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { PGlite } from "@electric-sql/pglite";
import { type Connection, connect } from "../connection";
import { hasRoomToOpen } from "./space";

const CONTROL_FILE = join("global", "pg_control");
const LOG_FOLDER = "pg_wal";
const LEFT_OUT = [CONTROL_FILE, LOG_FOLDER, "postmaster.pid"];
/** The dead process's id may have passed to another, so age counts too. */
const ABANDONED_AFTER_MS = 6 * 3_600_000;

const copiesIn = (dataFolder: string) => join(dataFolder, "copies");

export interface Copy {
  /** A data folder of its own. */
  folder: string;
  /** Throws unless the database that was started on the copy has replayed all of the log that it needs. */
  requireWhole(url: string): Promise<void>;
}

/**
 * Copies the files of the running database while others go on using it, as `pg_basebackup` does: the control file, the
 * data, and then the log since that file's checkpoint. Opening the copy replays the log, which brings every table to one moment.
 */
export async function withCopy<T>(url: string, dataFolder: string, use: (copy: Copy) => Promise<T>): Promise<T> {
  const name = `copy_${process.pid}_${Date.now()}`;
  const folder = join(copiesIn(dataFolder), name);
  try {
    const end = await usingConnection(url, (client) =>
      copyFiles(client, name, join(dataFolder, "database"), join(folder, "database")),
    );
    return await use({ folder, requireWhole: (copyUrl) => requireReplayed(copyUrl, end) });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Gives the position in the log that the copied data may have reached. */
async function copyFiles(client: Connection, slot: string, from: string, to: string): Promise<string> {
  // The slot keeps checkpoints from removing the log meanwhile.
  await client.query("SELECT pg_create_physical_replication_slot($1, true)", [slot]);
  try {
    await mkdir(join(to, "global"), { recursive: true, mode: 0o700 });
    await copyFile(join(from, CONTROL_FILE), join(to, CONTROL_FILE));
    await copyFolder(from, to, "");
    const { rows } = await client.query("SELECT pg_current_wal_flush_lsn() AS position");
    await copyFolder(from, to, LOG_FOLDER);
    return rows[0].position;
  } finally {
    await client.query("SELECT pg_drop_replication_slot($1)", [slot]);
  }
}

async function copyFolder(from: string, to: string, folder: string): Promise<void> {
  await mkdir(join(to, folder), { recursive: true, mode: 0o700 });
  if (folder === "pg_replslot") return;
  for (const entry of (await readdir(join(from, folder), { withFileTypes: true }).catch(unlessGone)) ?? []) {
    const path = join(folder, entry.name);
    if (LEFT_OUT.includes(path)) continue;
    await (entry.isDirectory() ? copyFolder(from, to, path) : copyFile(join(from, path), join(to, path)));
  }
}

/** As a stream, since the file may shrink while it is read. */
async function copyFile(from: string, to: string): Promise<void> {
  const file = await open(from).catch(unlessGone);
  if (file) await pipeline(file.createReadStream({ highWaterMark: 1 << 20 }), createWriteStream(to, { mode: 0o600 }));
}

/** The log has the removal of whatever went since it was listed. */
function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

async function requireReplayed(url: string, end: string): Promise<void> {
  const { rows } = await usingConnection(url, (client) =>
    client.query("SELECT pg_current_wal_insert_lsn() >= $1::pg_lsn AS whole", [end]),
  );
  if (!rows[0].whole) throw new Error("The copy of the database lacks some of its log. Take the backup again.");
}

async function usingConnection<T>(url: string, use: (client: Connection) => Promise<T>): Promise<T> {
  const client = await connect(url);
  return use(client).finally(() => client.end());
}

/** The size of the tables and the log, and whether the disk has room for a copy and a backup of them. */
export async function measureForCopy(url: string, dataFolder: string): Promise<{ bytes: number; fits: boolean }> {
  const { rows } = await usingConnection(url, (client) =>
    client.query(
      "SELECT pg_database_size(current_database())::float8 AS bytes, (SELECT sum(size)::float8 FROM pg_ls_waldir()) AS log",
    ),
  );
  const { bytes, log } = rows[0];
  return { bytes, fits: await hasRoomToOpen(dataFolder, 2 * (bytes + log)) };
}

/** What a killed backup left behind. Its slot would keep the log growing for ever. */
export async function removeAbandonedCopies(database: PGlite, dataFolder: string): Promise<void> {
  for (const name of (await readdir(copiesIn(dataFolder)).catch(unlessGone)) ?? [])
    if (isAbandoned(name)) await rm(join(copiesIn(dataFolder), name), { recursive: true, force: true });
  const { rows } = await database.query<{ name: string }>("SELECT slot_name AS name FROM pg_replication_slots");
  for (const { name } of rows)
    if (isAbandoned(name)) await database.query("SELECT pg_drop_replication_slot($1)", [name]);
}

function isAbandoned(name: string): boolean {
  const [, pid, madeAt] = name.match(/^copy_(\d+)_(\d+)$/) ?? [];
  if (!pid) return false;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ESRCH") return true;
  }
  return Date.now() - Number(madeAt) > ABANDONED_AFTER_MS;
}
