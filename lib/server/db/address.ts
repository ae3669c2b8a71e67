import type pg from "pg";

const parameters = (url: string) => new URLSearchParams(url.split("?").slice(1).join("?"));

/** The last one counts, as it does for the driver. */
export const urlParameter = (url: string, name: string): string | undefined => parameters(url).getAll(name).at(-1);

const followsLibpq = (url: string) => urlParameter(url, "uselibpqcompat") === "true";

/** The driver checks these modes in full, but warns that it will one day check less. Spelling it out settles both. */
export function connectionString(url: string): string {
  if (followsLibpq(url)) return url;
  return url.replace(/([?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/g, "$1verify-full");
}

/** Whether the address asks for TLS with no check of who answers. */
export function skipsCertificateCheck(url: string): boolean {
  const mode = urlParameter(url, "sslmode");
  if (!followsLibpq(url)) return mode === "no-verify";
  return mode === "prefer" || (mode === "require" && !urlParameter(url, "sslrootcert"));
}

/**
 * Prisma reads and writes times as if every session were in UTC. A statement, because PgBouncer refuses the start-up
 * parameter `options`. It does track this setting, and gives it to whichever connection serves the client next.
 * Compiling a query over a large dataset takes about a second, and saves less. PgBouncer does not track that setting.
 */
export async function startSession(client: pg.ClientBase): Promise<void> {
  await client.query("SET TIME ZONE 'UTC'; SET jit = off");
}
