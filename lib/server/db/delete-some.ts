import { Prisma, type Sql, type Transaction } from "./client";

/** Few enough for a short transaction: a chunk is a megabyte, and a trace takes its spans with it. */
const ROWS_AT_ONCE = { ImportChunk: 16, Trace: 100, JudgeReply: 2000 };

/** Deletes some of the rows that match, and says whether more may be left. */
export async function deleteSome(tx: Transaction, name: keyof typeof ROWS_AT_ONCE, condition: Sql): Promise<boolean> {
  const table = Prisma.raw(`"${name}"`);
  const count = await tx.$executeRaw`
    DELETE FROM ${table} WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE ${condition} LIMIT ${ROWS_AT_ONCE[name]}))`;
  return count === ROWS_AT_ONCE[name];
}
