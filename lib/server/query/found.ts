import type { ConversationQuery } from "@/lib/api/routes/conversations";
import type { Actor } from "../access/actor";
import { db, type Sql, sql } from "../db/client";
import { conversationFilter } from "./filter";
import { NO_FILTER } from "./selection";
import { visibleScores } from "./visibility";

/** By the request's own copy of the dataset, so that no request is answered with what an earlier one found. */
const searches = new WeakMap<object, Map<string, Promise<Sql>>>();

/**
 * A filter's `q` and `tool` mean reading turns, and a page makes a dozen queries under its filter. This reads the turns
 * once for them all, and gives `conversationFilter` a cheap condition on `c` to use instead.
 */
export function searchOnce(actor: Actor, dataset: { id: string }, query: ConversationQuery): Promise<Sql> | undefined {
  const { q, tool, metadata, bounds } = query;
  if (!q && !tool) return undefined;
  const sought = { ...NO_FILTER, q: q || undefined, tool, metadata, bounds };
  const key = JSON.stringify([actor, sought]);
  const begun = searches.get(dataset) ?? new Map<string, Promise<Sql>>();
  const found = begun.get(key) ?? search(actor, dataset.id, sought);
  searches.set(dataset, begun.set(key, found));
  return found;
}

async function search(actor: Actor, datasetId: string, query: ConversationQuery): Promise<Sql> {
  const [row] = await db().$queryRaw<{ positions: number[] }[]>`
    SELECT coalesce(json_agg(c.position), '[]') AS positions
    FROM ${visibleScores(actor, { datasetId, runId: null })} WHERE ${conversationFilter(query)}`;
  return isAmong((row?.positions ?? []).sort((a, b) => a - b));
}

/** A bit for each position is small to send and quick to test, however many were found. */
function isAmong(positions: number[]): Sql {
  const [first = 0, last = 0] = [positions[0], positions.at(-1)];
  const bits = Buffer.alloc(((last - first) >> 3) + 1);
  for (const position of positions) {
    const place = position - first;
    bits[place >> 3] = bits.readUInt8(place >> 3) | (1 << (place & 7));
  }
  return sql`CASE WHEN c.position BETWEEN ${first} AND ${last} THEN get_bit(${bits}::bytea, c.position - ${first}::int) = 1 ELSE FALSE END`;
}
