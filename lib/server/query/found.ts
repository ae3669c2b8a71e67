import { range } from "d3-array";
import { LRUCache } from "lru-cache";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import type { Actor } from "../access/actor";
import { db, type Sql, sql } from "../db/client";
import { conversationFilter } from "./filter";
import { NO_FILTER } from "./selection";
import { readTally } from "./tallies";

/** A search is split among this many connections, so that PostgreSQL gives it as many cores. */
const PARTS = 2;

/** So few are looked up in an index. */
const MOST_LISTED = 2000;

/** For more, a bit for each position is small to send and quick to test. */
type Positions = { listed: number[] } | { first: number; last: number; bits: Buffer };

/** By the request's own copy of the dataset, so that all of a page rests on one search even while turns arrive. */
const searches = new WeakMap<object, Map<string, Promise<Sql>>>();

/** The dataset's stamp is in the key, so that nothing is used after a change. */
const recent = new LRUCache<string, Promise<Positions>>({ max: 64 });

/**
 * A filter's `q` and `tool` mean reading turns, and a page makes a dozen queries under its filter. This reads the turns
 * once for them all, and gives `conversationFilter` a cheap condition on `c` to use instead.
 */
export function searchOnce(actor: Actor, dataset: { id: string }, query: ConversationQuery): Promise<Sql> | undefined {
  const { q, tool, metadata, bounds } = query;
  if (!q && !tool) return undefined;
  const sought = { ...NO_FILTER, q, tool, metadata, bounds };
  const key = JSON.stringify([actor, sought]);
  const begun = searches.get(dataset) ?? new Map<string, Promise<Sql>>();
  const found = begun.get(key) ?? recall(actor, dataset.id, sought).then((kept) => isAmong(kept, sql`c.position`));
  searches.set(dataset, begun.set(key, found));
  return found;
}

/** What the filter asks of a conversation itself, as a condition on the `position` of any table of `visibleInOrder`. */
export async function positionsKept(actor: Actor, datasetId: string, query: ConversationQuery, found?: Sql) {
  return isAmong(await recall(actor, datasetId, query, found), sql`position`);
}

async function recall(actor: Actor, datasetId: string, query: ConversationQuery, found?: Sql): Promise<Positions> {
  const { q, tool, metadata, bounds, agent, model, role, from, to, zone } = query;
  const sought = { ...NO_FILTER, q: q || undefined, tool, metadata, bounds, agent, model, role, from, to, zone };
  const { stamp } = await readTally(actor, { datasetId, runId: null });
  // `found` may be older than the stamp, so what rests on it is not kept.
  const key = JSON.stringify([actor.workspaceId, datasetId, stamp, sought]);
  const known = recent.get(key);
  if (known) return known;
  const positions = search(actor, datasetId, conversationFilter(sought, found));
  if (!found) recent.set(key, positions);
  positions.catch(() => recent.delete(key));
  return positions;
}

/** It takes hidden conversations too, since people share it. It only ever narrows what is visible to each of them. */
async function search({ workspaceId }: Actor, datasetId: string, filter: Sql): Promise<Positions> {
  const parts = await Promise.all(
    range(PARTS).map(
      (part) => db().$queryRaw<{ positions: number[] }[]>`
        SELECT coalesce(json_agg(c.position), '[]') AS positions FROM "Conversation" c
        WHERE c."datasetId" = (SELECT id FROM "Dataset" WHERE id = ${datasetId} AND "workspaceId" = ${workspaceId})
          AND CASE WHEN c.position / 256 % ${PARTS}::int = ${part}::int THEN ${filter} END`,
    ),
  );
  const positions = Int32Array.from(parts.flatMap(([row]) => row?.positions ?? [])).sort();
  if (positions.length <= MOST_LISTED) return { listed: [...positions] };
  const [first = 0, last = 0] = [positions[0], positions.at(-1)];
  const bits = Buffer.alloc(((last - first) >> 3) + 1);
  for (const position of positions) {
    const place = position - first;
    bits[place >> 3] = bits.readUInt8(place >> 3) | (1 << (place & 7));
  }
  return { first, last, bits };
}

function isAmong(positions: Positions, position: Sql): Sql {
  if ("listed" in positions) return sql`${position} = ANY(${positions.listed}::int[])`;
  const { first, last, bits } = positions;
  return sql`CASE WHEN ${position} BETWEEN ${first} AND ${last} THEN get_bit(${bits}::bytea, ${position} - ${first}::int) = 1 ELSE FALSE END`;
}
