import { createReadStream, lstatSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { constants, createGzip, gunzipSync } from "node:zlib";
import { type Connection, connect } from "../db/connection";
import { SESSION_SECRET_SETTING } from "../settings/remember";
import { BACKUP_FORMAT, END_MARK, listTables, TABLE_MARK } from "./layout";

/** Uploads, results and vectors can be megabytes a row. */
const ROWS_AT_ONCE = new Map([
  ["ImportChunk", 8],
  ["Result", 100],
  ["Run", 10],
  ["TunedVersion", 10],
  ["Vectors", 50],
]);

/** A row's size in the tables where most rows are small, but any can be megabytes. Large ones are read one at a time. */
const BYTES_OF_ROW = new Map([
  ["Conversation", "octet_length(metadata::text) + octet_length(agents::text)"],
  ["Extent", "octet_length(metadata::text) + octet_length(agents::text)"],
  ["Frozen", "octet_length(metadata::text) + octet_length(agents::text) + octet_length(results::text)"],
  ["SearchBloom", "octet_length(bits)"],
  ["TraceItem", "octet_length(data)"],
  ["TracedConversation", "octet_length(heading) + coalesce(octet_length(checkpoint), 0)"],
  ["Turn", "octet_length(content)"],
]);
const LARGE_ROW_BYTES = 64_000;

/** These would let whoever holds the file sign in, or spend on an endpoint. */
const SECRET_TABLES = ["Session", "EndpointKey"];
/** Triggers count the rows as a restore inserts them, so a copy of the tallies would double them. The rest follows from those. */
const DERIVED_TABLES = ["Tally", "Summary", "Summarising"];

/**
 * Gzipped lines: a header, then each table's name and its rows as JSON, then an end mark. It is one snapshot, and it is
 * synced to disk before it takes its name, so a backup that exists is whole. `check` can end it by throwing.
 */
export async function writeBackup(url: string, path: string, check?: () => Promise<void>): Promise<void> {
  if (!(await mayReplace(path)))
    throw new Error(`${path} exists and is not a Turnwise backup, so it was left alone. Choose another name.`);
  const draft = `${path}.unfinished`;
  const file = await open(draft, "w", 0o600);
  try {
    await pipeline(backupLines(url), createGzip({ level: 1 }), async (chunks) => {
      for await (const chunk of chunks) {
        await check?.();
        await file.appendFile(chunk);
      }
    });
    await file.sync();
    await rename(draft, path);
    const folder = await open(dirname(path));
    await folder.sync().finally(() => folder.close());
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}

async function mayReplace(path: string): Promise<boolean> {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (!found?.isFile()) return !found;
  if (found.size === 0) return true;
  try {
    const start = await buffer(createReadStream(path, { end: 4095 }));
    return gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }).toString().startsWith('{"turnwise":"backup"');
  } catch {
    return false;
  }
}

async function* backupLines(url: string): AsyncGenerator<string> {
  const client = await connect(url);
  try {
    await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    const tables = await listTables(client);
    if (!tables.includes("Workspace")) throw new Error("This database holds no Turnwise data. Check DATABASE_URL.");
    yield `${JSON.stringify(await readHeader(client))}\n`;
    const leftOut = [...SECRET_TABLES, ...DERIVED_TABLES];
    for (const table of tables) if (!leftOut.includes(table)) yield* tableLines(client, table);
    yield `${END_MARK}\n`;
  } finally {
    await client.end();
  }
}

async function readHeader(client: Connection) {
  const history = await client.query("SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1");
  // Audits and reports remember the last position that they saw, so a sequence must not fall back to its highest row.
  const sequences = await client.query(
    "SELECT sequencename AS name, last_value AS last FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL",
  );
  return {
    turnwise: "backup",
    format: BACKUP_FORMAT,
    migrations: history.rows.map(({ name }) => name),
    sequences: sequences.rows,
  };
}

async function* tableLines(client: Connection, table: string): AsyncGenerator<string> {
  // A database that is still to be upgraded keeps the judge's key in a setting.
  const row =
    table === "Setting"
      ? `CASE key WHEN 'judge' THEN jsonb_build_object('key', key, 'value', (value::jsonb - 'apiKey')::text)::json ELSE row_to_json(t) END`
      : "row_to_json(t)";
  const kept = table === "Setting" ? `key <> '${SESSION_SECRET_SETTING}'` : "TRUE";
  yield `${TABLE_MARK}${table}\n`;
  const select = `SELECT (${row})::text AS line FROM ${client.escapeIdentifier(table)} t WHERE ${kept}`;
  const bytes = BYTES_OF_ROW.get(table);
  const isLarge = bytes ? `${bytes} > ${LARGE_ROW_BYTES}` : "FALSE";
  yield* fetchLines(client, `${select} AND NOT (${isLarge})`, ROWS_AT_ONCE.get(table) ?? 500);
  yield* fetchLines(client, `${select} AND ${isLarge}`, 1);
}

async function* fetchLines(client: Connection, select: string, rowsAtOnce: number): AsyncGenerator<string> {
  await client.query(`DECLARE dump CURSOR FOR ${select}`);
  for (;;) {
    const { rows } = await client.query(`FETCH ${rowsAtOnce} FROM dump`);
    if (rows.length === 0) break;
    yield rows.map(({ line }) => `${line}\n`).join("");
  }
  await client.query("CLOSE dump");
}
