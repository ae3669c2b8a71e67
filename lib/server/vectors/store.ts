import type { Basis } from "@/lib/classify/tuned/basis";
import type { Reading } from "@/lib/classify/tuned/reader";
import { storableJson } from "@/lib/storable";
import { db, Prisma, type Sql, sql } from "../db/client";
import { readJson } from "../db/stored";

/**
 * Keeps readings by conversation. New roles drop a conversation's vectors along with the work that was under way, so
 * `isStillWanted`, a condition on `reading.id`, keeps out a reading that was made with the old ones. One of turns that
 * an undo has since taken back is kept out too.
 */
export async function storeReadings(
  { classifier, space }: Basis,
  readings: Map<string, Reading>,
  isStillWanted: Sql,
): Promise<void> {
  if (readings.size === 0) return;
  const rows = [...readings].map(([id, { results, vectors }]) => {
    const json = storableJson(results);
    return sql`(${id}::text, ${json}::jsonb, ${vectors}::bytea)`;
  });
  const lock = db().$executeRaw`
    SELECT FROM "Dataset" WHERE id IN (SELECT "datasetId" FROM "Conversation" WHERE id = ANY(${[...readings.keys()]}::text[]))
    ORDER BY id FOR SHARE`;
  const store = db().$executeRaw`
    INSERT INTO "Vectors" ("conversationId", classifier, space, results, data)
    SELECT reading.id, ${classifier}, ${space}, reading.results, reading.data
    FROM (VALUES ${Prisma.join(rows)}) reading(id, results, data) WHERE ${isStillWanted}
      AND jsonb_array_length(reading.results) <= (SELECT "turnCount" FROM "Conversation" WHERE id = reading.id)
    ORDER BY reading.id
    ON CONFLICT ("conversationId", classifier) DO UPDATE SET space = excluded.space, results = excluded.results,
      data = excluded.data, attempts = 0, "leaseId" = NULL, "leaseUntil" = NULL`;
  await db().$transaction([lock, store]);
}

const hasGrown = sql`(SELECT "grownAt" IS NOT NULL FROM "Conversation" WHERE id = "Vectors"."conversationId")`;

/** Whether a row of `Vectors` ends before its conversation does. */
export const endsEarly = sql`CASE WHEN ${hasGrown} THEN jsonb_array_length("Vectors".results)
  < (SELECT "turnCount" FROM "Conversation" WHERE id = "Vectors"."conversationId") END`;

/** Those of the conversations that this classifier has read, if only as they once stood. */
export async function loadReadings(
  { classifier, space }: Basis,
  ids: string[],
  { onlyGrown = false } = {},
): Promise<Map<string, Reading>> {
  const rows = await db().$queryRaw<{ id: string; results: unknown; data: Reading["vectors"] }[]>`
    SELECT "conversationId" AS id, results, data FROM "Vectors"
    WHERE "conversationId" = ANY(${ids}::text[]) AND classifier = ${classifier} AND space = ${space} AND data IS NOT NULL
      AND ${onlyGrown ? hasGrown : sql`TRUE`}`;
  return new Map(
    rows.map(({ id, results, data }) => [id, { results: readJson("Vectors.results", results) ?? [], vectors: data }]),
  );
}

/** The same without their scores. `data` is null for one that it could not read, and `endsAt` unless it has grown since. */
export function loadVectors({ classifier, space }: Basis, ids: string[]) {
  return db().$queryRaw<{ id: string; data: Uint8Array | null; endsAt: number | null }[]>`
    SELECT "conversationId" AS id, data, CASE WHEN ${endsEarly} THEN jsonb_array_length(results) END AS "endsAt" FROM "Vectors"
    WHERE "conversationId" = ANY(${ids}::text[]) AND classifier = ${classifier} AND space = ${space}
    ORDER BY array_position(${ids}::text[], "conversationId")`;
}
