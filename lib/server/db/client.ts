import { PrismaPg } from "@prisma/adapter-pg";
import { connectionString, startSession } from "./address";
import { CopyingClient } from "./copy";
import { Prisma, PrismaClient } from "./generated/client";

export { Prisma };
export type Transaction = Prisma.TransactionClient;
export type Sql = Prisma.Sql;
export const sql = Prisma.sql;

// Not on globalThis: the web app bundles this module twice, and a client knows only its own bundle's `sql` fragments.
let client: PrismaClient | undefined;

function databaseUrl(): string {
  const url = process.env.DATABASE_URL;
  if (!url) throw new Error("DATABASE_URL is not set.");
  return url;
}

export function db(): PrismaClient {
  client ??= new PrismaClient({
    adapter: new PrismaPg({
      connectionString: connectionString(databaseUrl()),
      onConnect: startSession,
      Client: CopyingClient,
    }),
    // The embedded database serves one connection at a time, so a transaction may wait its turn.
    transactionOptions: { maxWait: 60_000, timeout: 300_000 },
  });
  return client;
}

export async function disconnect(): Promise<void> {
  await client?.$disconnect();
  client = undefined;
}
