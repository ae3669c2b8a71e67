import type { PGlite } from "@electric-sql/pglite";
import { removeAbandonedCopies } from "./copy";
import { hasRoomToCheckpoint, keepReserve, releaseReserve } from "./space";

/** PGlite has no checkpointer, so this does its work. On a full disk it only keeps the data readable. */
export async function keepUp(database: PGlite, dataFolder: string): Promise<void> {
  await removeAbandonedCopies(database, dataFolder);
  const hasRoom = await hasRoomToCheckpoint(dataFolder);
  try {
    if (!hasRoom) await releaseReserve(dataFolder);
    await makeVisibilityMaps(database);
    if (hasRoom) await database.exec("CHECKPOINT");
  } finally {
    await keepReserve(dataFolder);
  }
}

/** A table that lacks this file gets it from any query that tidies a page, so on a full disk even reading would fail. */
async function makeVisibilityMaps(database: PGlite): Promise<void> {
  const { rows } = await database.query<{ name: string }>(`
    SELECT oid::regclass::text AS name FROM pg_class
    WHERE relkind IN ('r', 't') AND pg_relation_size(oid) > 0 AND pg_relation_size(oid, 'vm') = 0`);
  for (const { name } of rows) await database.exec(`VACUUM ${name}`);
}
