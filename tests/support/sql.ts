import { listTables } from "@/lib/server/backups/layout";
import { connect } from "@/lib/server/db/connection";

export async function runSql(url, script) {
  const database = await connect(url);
  await database.query(script).finally(() => database.end());
}

/** Makes inserts into a table fail as they do on a full disk, until the function that it returns is called. */
export async function refuseInserts(url, table) {
  await runSql(
    url,
    `CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER refuse BEFORE INSERT ON "${table}" EXECUTE FUNCTION refuse()`,
  );
  return () => runSql(url, "DROP FUNCTION IF EXISTS refuse CASCADE");
}

/** The rows of these tables, or of all, as one text to search. */
export async function everyRow(url, tables) {
  const database = await connect(url);
  const lines = [];
  try {
    for (const table of tables ?? (await listTables(database)))
      for (const { line } of (await database.query(`SELECT t::text AS line FROM "${table}" t`)).rows) lines.push(line);
  } finally {
    await database.end();
  }
  return lines.join("\n");
}
