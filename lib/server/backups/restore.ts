import { createReadStream } from "node:fs";
import { z } from "zod";
import { gunzip } from "@/lib/import/files/compression";
import { type Connection, connect } from "../db/connection";
import { applyIfNew, migrate, migrationNames } from "../db/migrate";
import { checkSuitable } from "../db/suitability";
import { BACKUP_FORMAT, END_MARK, listTables, TABLE_MARK } from "./layout";

const BATCH_CHARACTERS = 4_000_000;

/** Never back, since the triggers that make tallies have drawn ids while the rows went in. */
const ADVANCE_SEQUENCE = `
  SELECT setval(quote_ident($1), greatest($2::bigint,
    (SELECT last_value FROM pg_sequences WHERE schemaname = current_schema() AND sequencename = $1)))`;

const headerSchema = z.object({
  turnwise: z.literal("backup"),
  format: z.int(),
  migrations: z.array(z.string()).default([]),
  sequences: z.array(z.object({ name: z.string(), last: z.string() })).default([]),
});

/** In one transaction, into a database with no tables. It is built as the backup's version had it, and upgraded afterwards. */
export async function restoreBackup(url: string, path: string): Promise<void> {
  const lines = readLines(path);
  const { format, migrations, sequences } = await readHeader(lines, path);
  const known = await migrationNames();
  const newer = format > BACKUP_FORMAT ? `format ${format}` : migrations.find((name) => !known.includes(name));
  if (newer) throw new Error(`${path} is from a newer Turnwise (it has ${newer}). Nothing was changed.`);

  const client = await connect(url);
  try {
    await checkSuitable(client, url);
    await client.query("BEGIN");
    if ((await listTables(client)).length > 0)
      throw new Error(
        "Restore into an empty database that Turnwise has never run on, or a new TURNWISE_DATA_DIR. Nothing was changed.",
      );
    for (const name of migrations) await applyIfNew(client, name, known);
    await withoutForeignKeys(client, () => insertRows(client, lines, path));
    for (const { name, last } of sequences) await client.query(ADVANCE_SEQUENCE, [name, last]);
    await pauseExperiments(client);
    await client.query("COMMIT");
  } finally {
    await client.end();
  }
  await migrate(url);
}

/** The server that was backed up may have played the rest since, or may be playing it still. */
async function pauseExperiments(client: Connection): Promise<void> {
  if (!(await listTables(client)).includes("Experiment")) return;
  await client.query(`
    UPDATE "Experiment" SET "stoppedAs" = 'paused', stopped = 'Paused because it was restored from a backup.'
    WHERE stopped IS NULL AND id IN (SELECT "experimentId" FROM "Trial" WHERE state = 'waiting')`);
}

async function* readLines(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let line = "";
  for await (const chunk of gunzip(createReadStream(path))) {
    const [first = "", ...others] = decoder.decode(chunk, { stream: true }).split("\n");
    line += first;
    for (const next of others) {
      yield line;
      line = next;
    }
  }
}

async function readHeader(lines: AsyncGenerator<string>, path: string): Promise<z.infer<typeof headerSchema>> {
  try {
    return headerSchema.parse(JSON.parse((await lines.next()).value));
  } catch (error) {
    throw new Error(
      (error as NodeJS.ErrnoException).code === "ENOENT"
        ? `${path}: No such file.`
        : `${path} is not a whole Turnwise backup.`,
    );
  }
}

async function insertRows(client: Connection, lines: AsyncIterable<string>, path: string): Promise<void> {
  let [table, size, isWhole] = ["", 0, false];
  let rows: string[] = [];
  for await (const line of lines) {
    const isRow = line.startsWith("{");
    if (rows.length > 0 && (!isRow || size > BATCH_CHARACTERS)) {
      await client.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
        `[${rows.join()}]`,
      ]);
      [rows, size] = [[], 0];
    }
    if (isRow) {
      rows.push(line);
      size += line.length;
    } else table = client.escapeIdentifier(line.slice(TABLE_MARK.length));
    isWhole = line === END_MARK;
  }
  if (!isWhole) throw new Error(`${path} is cut off. Nothing was changed.`);
}

/** Datasets and runs refer to each other, so no order of tables would do. Adding the keys again checks every row. */
async function withoutForeignKeys(client: Connection, work: () => Promise<void>): Promise<void> {
  const { rows } = await client.query(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`);
  for (const { drop } of rows) await client.query(drop);
  await work();
  for (const { add } of rows) await client.query(add);
}
