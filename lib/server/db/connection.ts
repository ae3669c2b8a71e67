import pg from "pg";
import { connectionString, startSession } from "./address";
import { looksLikeAddress, MALFORMED, whyNotConnected } from "./connection-advice";

const OLDEST_POSTGRES = 15;

export type Connection = pg.Client;

/** For migrations and backups, which work on a schema that may not be the one that `db()` was generated from. */
export async function connect(url: string): Promise<Connection> {
  if (!looksLikeAddress(url)) throw new Error(MALFORMED);
  const client = await open(url).catch((error) => {
    throw new Error(whyNotConnected(url, error));
  });
  const { rows } = await client.query("SHOW server_version_num");
  const major = Math.floor(Number(rows[0].server_version_num) / 10_000);
  if (major >= OLDEST_POSTGRES) return client;
  await client.end();
  throw new Error(`Turnwise needs PostgreSQL ${OLDEST_POSTGRES} or later, and DATABASE_URL names version ${major}.`);
}

async function open(url: string): Promise<Connection> {
  const client = new pg.Client({ connectionString: connectionString(url), connectionTimeoutMillis: 60_000 });
  // A lost connection fails the query under way. Unheard, its event would end the process.
  client.on("error", () => {});
  try {
    await client.connect();
    await startSession(client);
    return client;
  } catch (error) {
    // A login that failed on our side leaves the socket open, which would keep the process alive.
    client.connection.stream.destroy();
    throw error;
  }
}
