import type { Ledger } from "@/lib/llm/budget";
import { RunStopped } from "@/lib/llm/faults";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { sqlOf } from "../jobs/lease";

export class AlreadyStopped extends RunStopped {}

/** The tables whose rows spend money, each with its key. They have the columns `usage`, `cap` and `stopped`. */
const SPENDERS = { Judging: "runId", Experiment: "id" };

/** In the database and under a lock, so that one cap holds across workers and restarts. Stopped work holds no more. */
export function storedLedger(spender: keyof typeof SPENDERS, id: string): Ledger {
  const { table, key } = sqlOf({ table: spender, key: SPENDERS[spender] });
  return (change) =>
    db().$transaction(async (tx) => {
      const [row] = await tx.$queryRaw<{ usage: unknown; cap: unknown; stopped: string | null }[]>`
        SELECT usage, cap, stopped FROM ${table} WHERE ${key} = ${id} FOR NO KEY UPDATE`;
      const usage =
        row &&
        change(
          readJson(`${spender}.usage`, row.usage),
          row.stopped ? { maxTokens: 0 } : readJson(`${spender}.cap`, row.cap),
        );
      if (usage) await tx.$executeRaw`UPDATE ${table} SET usage = ${JSON.stringify(usage)}::jsonb WHERE ${key} = ${id}`;
      else if (row?.stopped !== null) throw new AlreadyStopped();
      return Boolean(usage);
    });
}
