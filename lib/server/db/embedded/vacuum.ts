import type { PGlite } from "@electric-sql/pglite";

/** Everyone waits for a vacuum, which reads only what has changed since the last. So none is left more than this to read. */
const DOSE_BYTES = 32 << 20;

/** PGlite has no autovacuum. These statements do what it would do now, and others may go between them. */
export async function dueVacuums(database: PGlite): Promise<string[]> {
  // The samples are small, since everyone waits for those too.
  await database.exec("SET default_statistics_target = 20; SELECT pg_stat_force_next_flush()");
  const { rows } = await database.query<{ name: string; isStale: boolean; needsVacuum: boolean }>(`
    SELECT relid::regclass::text AS name, schemaname = 'public' AND n_mod_since_analyze > fifth AS "isStale",
      n_dead_tup > fifth OR CASE WHEN changed > 1000
        THEN changed::float8 / (n_live_tup + n_dead_tup + 1) * pg_relation_size(relid) > ${DOSE_BYTES} END AS "needsVacuum"
    FROM pg_stat_all_tables, LATERAL (SELECT 50 + n_live_tup / 5 AS fifth, n_dead_tup + n_ins_since_vacuum AS changed) amounts
    WHERE schemaname IN ('public', 'pg_toast')`);
  return rows.flatMap(({ name, isStale, needsVacuum }) => [
    ...(needsVacuum ? [`VACUUM (PROCESS_TOAST FALSE) ${name}`] : []),
    ...(isStale ? [`ANALYZE ${name}`] : []),
  ]);
}
