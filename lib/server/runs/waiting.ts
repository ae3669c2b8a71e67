import { storable } from "@/lib/storable";
import { sql, type Transaction } from "../db/client";

// A result waits for a worker in two ways. One that is `pending` has no scores yet. One with a `queuedAt` has turns that
// came live or later: it keeps any scores that it has, and a queue of its own serves it.

export const isQueued = sql`"queuedAt" IS NOT NULL`;

export const WAITING = { OR: [{ state: "pending" as const }, { queuedAt: { not: null } }] };

/** Conversations with no scores fail. The others keep theirs, and their new turns stay unread, with the reason. */
export async function failWaiting(tx: Transaction, runId: string, reason: string): Promise<void> {
  await tx.result.updateMany({
    where: { runId, state: "pending" },
    data: { state: "failed", reason: storable(reason), queuedAt: null },
  });
  await tx.result.updateMany({
    where: { runId, state: "classified", queuedAt: { not: null } },
    data: { reason: storable(reason) },
  });
  await tx.result.updateMany({ where: { runId, queuedAt: { not: null } }, data: { queuedAt: null } });
}
