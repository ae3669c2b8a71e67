import { setImmediate as yieldToTimers } from "node:timers/promises";
import { toClassifierInput } from "@/lib/classify/input";
import { loadReaderOf } from "@/lib/classify/registry/load";
import type { Basis } from "@/lib/classify/tuned/basis";
import type { Reading } from "@/lib/classify/tuned/reader";
import { loadEach } from "../conversations/load";
import { db, sql } from "../db/client";
import { type Claim, runTask } from "../jobs/task";
import { logError } from "../log";
import { BASES, type Base } from "./bases";
import { endsEarly, storeReadings } from "./store";

const BATCH = 16;

/** Has workers read conversations that were scored before vectors were kept, by another version, or when shorter. */
export async function requestVectors({ classifier, space }: Basis, ids: string[]): Promise<void> {
  // A built-in run keeps the vectors of what it scores, so what it has yet to reach is left to it.
  await db().$executeRaw`
    INSERT INTO "Vectors" ("conversationId", classifier)
    SELECT id, ${classifier} FROM "Conversation" c WHERE id = ANY(${ids}::text[]) AND NOT EXISTS (
      SELECT FROM "Result" r WHERE r."conversationId" = c.id AND r.state = 'pending'
        AND (SELECT classifier FROM "Run" WHERE id = r."runId") = ${classifier})
    ORDER BY id
    ON CONFLICT ("conversationId", classifier) DO UPDATE SET space = NULL, results = NULL, data = NULL, attempts = 0
      WHERE "Vectors".space <> ${space} OR ${endsEarly}`;
}

/** Reads a few of the conversations whose vectors were requested. */
export async function fillNextVectors(signal?: AbortSignal): Promise<boolean> {
  for (const base of BASES) {
    const task = {
      table: "Vectors",
      key: "conversationId",
      scope: sql`classifier = ${base}`,
      due: sql`space IS NULL`,
      size: BATCH,
      shownOn: null,
      work: (claim: Claim) => fill(base, claim),
      giveUp: ({ ids }: Claim) => markUnreadable(base, ids),
    } as const;
    if (await runTask(task, signal)) return true;
  }
  return false;
}

async function fill(base: Base, { ids, leaseId, shouldStop }: Claim): Promise<void> {
  const reader = await loadReaderOf(base);
  const readings = new Map<string, Reading>();
  for await (const [id, conversation] of loadEach(ids)) {
    if (shouldStop()) break;
    try {
      readings.set(id, await reader.read(toClassifierInput(conversation)));
    } catch (error) {
      logError("could not read a conversation for tuning", error);
      await markUnreadable(base, [id]);
    }
    await yieldToTimers();
  }
  const isHeld = sql`EXISTS (SELECT FROM "Vectors" WHERE "conversationId" = reading.id AND "leaseId" = ${leaseId})`;
  await storeReadings(reader.basis, readings, isHeld);
}

async function markUnreadable(classifier: Base, ids: string[]): Promise<void> {
  const { space } = (await loadReaderOf(classifier)).basis;
  await db().vectors.updateMany({ where: { conversationId: { in: ids }, classifier, space: null }, data: { space } });
}
