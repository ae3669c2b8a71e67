import type { PGlite } from "@electric-sql/pglite";
import { removeAbandonedCopies } from "./copy";
import { hasRoomToCheckpoint, keepReserve, releaseReserve } from "./space";

/** PGlite has no autovacuum or checkpointer, so this does their work. On a full disk it only keeps the data readable. */
export async function keepUp(database: PGlite, dataFolder: string): Promise<void> {
  await removeAbandonedCopies(database, dataFolder);
  const hasRoom = await hasRoomToCheckpoint(dataFolder);
  try {
    await (hasRoom ? tidyChangedTables(database) : releaseReserve(dataFolder));
    await makeVisibilityMaps(database);
    if (hasRoom) await database.exec("CHECKPOINT");
  } finally {
    await keepReserve(dataFolder);
  }
}

/** Those that changed by a fifth. */
async function tidyChangedTables(database: PGlite): Promise<void> {
  // Everyone waits meanwhile, so the samples are small.
  await database.exec("SET default_statistics_target = 20; SELECT pg_stat_force_next_flush()");
  const { rows } = await database.query<{ name: string; hasWaste: boolean }>(`
    SELECT relid::regclass::text AS name, n_dead_tup > 50 + n_live_tup / 10 AS "hasWaste"
    FROM pg_stat_user_tables WHERE greatest(n_mod_since_analyze, n_dead_tup) > 50 + n_live_tup / 5`);
  for (const { name, hasWaste } of rows) await database.exec(`${hasWaste ? "VACUUM " : ""}ANALYZE ${name}`);
}

/** A table that lacks this file gets it from any query that tidies a page, so on a full disk even reading would fail. */
async function makeVisibilityMaps(database: PGlite): Promise<void> {
  const { rows } = await database.query<{ name: string }>(`
    SELECT oid::regclass::text AS name FROM pg_class
    WHERE relkind IN ('r', 't') AND pg_relation_size(oid) > 0 AND pg_relation_size(oid, 'vm') = 0`);
  for (const { name } of rows) await database.exec(`VACUUM ${name}`);
}
