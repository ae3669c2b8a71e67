import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { packageFile } from "@/lib/package-root";
import { type Connection, connect } from "./connection";
import { checkSuitable, explainRefusedMigration } from "./suitability";

const MIGRATION_LOCK = 7_461_001;

// The schema is known to exist. Even so, PostgreSQL would demand the right to create schemas for this statement.
const CREATE_PUBLIC = 'CREATE SCHEMA IF NOT EXISTS "public";';

// The table that Prisma's own tools keep, so that they accept this history.
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

/** Applies prisma/migrations without Prisma's schema engine, which is a download that users must not need. */
export async function migrate(url: string): Promise<void> {
  const names = await migrationNames();
  const client = await connect(url);
  try {
    await checkSuitable(client, url);
    for (const name of names) {
      await client.query("BEGIN");
      await applyIfNew(client, name, names);
      await client.query("COMMIT");
    }
  } finally {
    await client.end();
  }
}

export async function migrationNames(): Promise<string[]> {
  const entries = await readdir(packageFile("prisma", "migrations"), { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? [entry.name] : [])).sort();
}

/** Within the caller's transaction. */
export async function applyIfNew(client: Connection, name: string, known: string[]): Promise<void> {
  await client.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
  if ((await appliedMigrations(client, known)).includes(name)) return;
  await apply(client, name, await readFile(packageFile("prisma", "migrations", name, "migration.sql"), "utf8"));
}

async function appliedMigrations(client: Connection, known: string[]): Promise<string[]> {
  await client.query(CREATE_HISTORY);
  const { rows } = await client.query<{ name: string }>(
    "SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );
  const unknown = rows.find((row) => !known.includes(row.name));
  if (unknown) {
    throw new Error(
      `This database has a migration, ${unknown.name}, from a newer Turnwise or another program. Nothing was changed.`,
    );
  }
  return rows.map((row) => row.name);
}

async function apply(client: Connection, name: string, script: string): Promise<void> {
  await client.query(script.replace(CREATE_PUBLIC, "")).catch((error) => {
    throw explainRefusedMigration(client, name, error);
  });
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, now(), 1)`,
    [randomUUID(), createHash("sha256").update(script).digest("hex"), name],
  );
}
