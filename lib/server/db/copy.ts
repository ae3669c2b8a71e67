import pg from "pg";
import { newId } from "../ids";
import { type Cell, encodeRows } from "./copy-format";
import type { Prisma } from "./generated/client";

// Prisma has no COPY, and does not lend out a transaction's connection. So the statement goes through Prisma with a
// ticket as its parameter, and the connection that receives it sends the rows that wait under that ticket.

const waiting = new Map<unknown, Buffer>();

/** `target` is a table with its columns, as SQL. Errors are Prisma's, as for any other statement. */
export async function copyRows(tx: Prisma.TransactionClient, target: string, rows: Cell[][]): Promise<void> {
  if (rows.length === 0) return;
  const ticket = newId();
  waiting.set(ticket, encodeRows(rows));
  try {
    await tx.$executeRawUnsafe(`COPY ${target} FROM STDIN (FORMAT binary)`, ticket);
  } finally {
    waiting.delete(ticket);
  }
}

interface CopyConnection {
  sendCopyFromChunk(bytes: Buffer): void;
  endCopyFrom(): void;
}

export class CopyingClient extends pg.Client {
  // biome-ignore lint/suspicious/noExplicitAny: it stands in for all the driver's overloads.
  override query(...args: [any, any?, any?]): any {
    const rows = waiting.get(args[0]?.values?.[0]);
    if (!rows) return super.query(...args);
    return new Promise((resolve, reject) => {
      const query = new pg.Query(args[0].text, (error, result) => (error ? reject(error) : resolve(result)));
      const handleCopyInResponse = (connection: CopyConnection) => {
        connection.sendCopyFromChunk(rows);
        connection.endCopyFrom();
      };
      super.query(Object.assign(query, { handleCopyInResponse }));
    });
  }
}
