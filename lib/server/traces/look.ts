import { conversationParts } from "@/lib/import/traces/assemble";
import { threadsIn } from "@/lib/import/traces/threads";
import { nameOf } from "@/lib/otlp/conversation";
import { settlesAt } from "@/lib/otlp/settling";
import { db } from "../db/client";
import type { TraceLoader } from "./load";

const BATCH_BYTES = 8 * 1024 ** 2;

export interface DueTrace {
  id: string;
  items: number;
  bytes: number;
  arrivedAt: Date;
  /** Null if it is due to be deleted. */
  waitingSince: Date | null;
  conversations: string[];
  now: Date;
}

/** What a worker makes of a trace that waits. */
export interface Look {
  id: string;
  items: number;
  bytes: number;
  lacks?: string;
  /** Set if it must wait on. */
  until?: Date;
  problem?: string;
  /** The conversations that it was part of. */
  before: string[];
  conversations: string[];
  threads: string[];
}

export function findDueTraces(datasetId: string, limit: number): Promise<DueTrace[]> {
  return db().$queryRaw`
    SELECT id, items, bytes, "arrivedAt", "waitingSince", conversations, now() FROM (
      SELECT *, sum(bytes) OVER (ORDER BY "dueAt", id) - bytes AS ahead FROM (
        SELECT * FROM "Trace" WHERE "datasetId" = ${datasetId} AND "dueAt" <= now()
          AND ("waitingSince" IS NOT NULL OR conversations <> '{}') ORDER BY "dueAt" LIMIT ${limit}) due) counted
    WHERE ahead < ${BATCH_BYTES} ORDER BY "dueAt", id`;
}

/** Decides which traces have settled, and which conversations those are part of. */
export async function lookAt(datasetId: string, due: DueTrace[], loader: TraceLoader): Promise<Look[]> {
  const waiting = due.flatMap(({ waitingSince, ...row }) => (waitingSince ? { ...row, waitingSince } : []));
  const loaded = (await loader.load(waiting)).map((row) => ({
    ...row,
    threads: "spans" in row.trace ? [...threadsIn(row.trace.spans)] : [],
  }));
  const parted = await partedAmong(datasetId, loaded);
  return loaded.map(({ trace, threads, ...row }) => {
    const look = { id: row.id, items: row.items, bytes: row.bytes, before: row.conversations };
    if (!("spans" in trace)) return { ...look, conversations: [], threads: [], problem: trace.message };
    const { lacks } = trace;
    const until = settlesAt(lacks, row);
    const elsewhere = threads.filter((thread) => parted.has(nameOf(thread)));
    const conversations = conversationParts([trace], elsewhere).map(({ id }) => nameOf(id));
    return { ...look, conversations, threads: threads.map(nameOf), lacks, ...(until > row.now && { until }) };
  });
}

/** A conversation that shares any trace with another goes by its own name, and not by its session's. */
async function partedAmong(datasetId: string, traces: { threads: string[] }[]): Promise<Set<string>> {
  const names = traces.flatMap(({ threads }) => threads.map(nameOf));
  const stored = await db().$queryRaw<{ threads: string[] }[]>`
    SELECT DISTINCT threads FROM "Trace"
    WHERE "datasetId" = ${datasetId} AND threads && ${names}::text[] AND cardinality(threads) > 1`;
  return new Set([...traces, ...stored].flatMap(({ threads }) => (threads.length > 1 ? threads.map(nameOf) : [])));
}
