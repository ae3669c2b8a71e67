import { count, fileSize } from "@/lib/display";
import type { Item } from "@/lib/otlp/items";
import { QUIET_MS } from "@/lib/otlp/settling";
import { sql, type Transaction } from "../db/client";
import { expiryOf, nextLook } from "./schedule";

const MAX_TRACE_BYTES = 100 * 1024 ** 2;
const MAX_TRACE_ITEMS = 100_000;
export const TRACE_FULL = `A trace is limited to ${fileSize(MAX_TRACE_BYTES)} and ${count(MAX_TRACE_ITEMS)} spans and log records. Start a new trace for each step of a long job.`;

/** Stores the items that are new, and has their traces looked at. The caller has locked the dataset's feed. */
export async function storeItems(tx: Transaction, datasetId: string, items: Item[]) {
  const column = <Key extends keyof Item>(key: Key) => items.map((item) => item[key]);
  const matters = sql`(t.matters OR excluded.matters)`;
  const soon = sql`now() + ${QUIET_MS.whole}::int * interval '1 ms'`;
  // Lookups are subqueries so that they use their indexes even where tables have not been analysed.
  const [stored] = await tx.$queryRaw<[{ added: number; modelCalls: number; refused: number }]>`
    WITH given AS (
      SELECT DISTINCT ON ("traceId", key) * FROM unnest(${column("traceId")}::text[], ${column("key")}::text[],
        ${column("data")}::text[], ${column("matters")}::boolean[], ${column("isModelCall")}::boolean[])
        WITH ORDINALITY AS item("traceId", key, data, matters, "isModelCall", place)
      ORDER BY "traceId", key, place
    ), unseen AS (
      SELECT given.*, coalesce(t.items, 0) + row_number() OVER (PARTITION BY "traceId" ORDER BY place) AS position,
        coalesce(t.bytes < ${MAX_TRACE_BYTES} AND t.items < ${MAX_TRACE_ITEMS}, true) AS fits
      FROM given LEFT JOIN LATERAL (
        SELECT items, bytes FROM "Trace" WHERE "datasetId" = ${datasetId} AND id = given."traceId" LIMIT 1) t ON true
      WHERE (SELECT true FROM "TraceItem" i
        WHERE i."datasetId" = ${datasetId} AND i."traceId" = given."traceId" AND i.key = given.key) IS NULL
    ), added AS (
      INSERT INTO "TraceItem" ("datasetId", "traceId", key, position, data)
      SELECT ${datasetId}, "traceId", key, position, data FROM unseen WHERE fits
    ), traces AS (
      INSERT INTO "Trace" AS t ("datasetId", id, items, bytes, matters, "arrivedAt", "waitingSince", "dueAt")
      SELECT ${datasetId}, "traceId", count(*), sum(octet_length(data)), bool_or(matters), now(),
        CASE WHEN bool_or(matters) THEN now() END,
        CASE WHEN bool_or(matters) THEN ${soon} ELSE ${expiryOf(sql`now()`, false)} END
      FROM unseen WHERE fits GROUP BY "traceId"
      ON CONFLICT ("datasetId", id) DO UPDATE SET
        items = t.items + excluded.items, bytes = t.bytes + excluded.bytes, matters = ${matters}, "arrivedAt" = now(),
        "waitingSince" = CASE WHEN ${matters} THEN coalesce(t."waitingSince", now()) END,
        "dueAt" = CASE WHEN ${matters} THEN greatest(least(t."dueAt", ${soon}), ${nextLook(sql`t."lookedAt"`)})
          ELSE excluded."dueAt" END
    )
    SELECT count(*) FILTER (WHERE fits)::int AS added, count(*) FILTER (WHERE NOT fits)::int AS refused,
      count(*) FILTER (WHERE fits AND "isModelCall")::int AS "modelCalls"
    FROM unseen`;
  return stored;
}
