import { sum } from "d3-array";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { namesPoint } from "@/lib/api/routes/drift-point";
import type { Actor } from "../access/actor";
import { db, Prisma, type Sql, sql } from "../db/client";
import { isAmong } from "../db/is-among";
import { conversationFilter, flagConditions, matchingTurns, SHOW_SQL } from "../query/filter";
import { positionsKept } from "../query/found";
import { choosesConversations, type Selection } from "../query/selection";
import { readTally } from "../query/tallies";
import { countHidden, scoresToFilter, visibleInOrder } from "../query/visibility";

export const PAGE_SIZE = 25;

const SORT_SQL: Record<ConversationQuery["sort"], Sql> = {
  position: sql`c.position`,
  id: sql`c."externalId"`,
  turns: sql`c."turnCount"`,
  flags: sql`r."flagCount"`,
  firstFlag: sql`r."firstFlag"`,
  time: sql`c."startedAt"`,
};

/** A query for the `position` and sort `key` of each conversation in the table. A costly one is run only once. */
interface Listing {
  rows: Sql;
  isCostly: boolean;
  /** If it is known without counting. */
  total?: number;
}

/** The positions of the conversations on the query's page, in order, and how many there are on all pages. */
export async function choosePage(actor: Actor, selection: Selection) {
  const { order, page } = selection.query;
  const { rows, isCostly, total } = (await fromIndexes(actor, selection)) ?? fromJoin(actor, selection);
  const [chosen] = await db().$queryRaw<{ positions: number[]; total: number }[]>`
    WITH listed AS ${isCostly ? sql`MATERIALIZED` : sql`NOT MATERIALIZED`} (${rows})
    SELECT ${total ?? sql`(SELECT count(*) FROM listed)`}::int AS total, ARRAY(
      SELECT position FROM listed ORDER BY key ${order === "asc" ? sql`ASC` : sql`DESC`} NULLS LAST, position
      LIMIT ${PAGE_SIZE} OFFSET ${(page - 1) * PAGE_SIZE}) AS positions`;
  return chosen ?? { positions: [], total: 0 };
}

/** Right for any query, but it reads every conversation and its result. */
function fromJoin(actor: Actor, { query, found, ...scope }: Selection): Listing {
  const key = countsFlags(query) ? sql`(SELECT count(*) FROM ${matchingTurns(query)})` : SORT_SQL[query.sort];
  return {
    rows: sql`SELECT c.position, ${key} AS key FROM ${scoresToFilter(actor, scope)} WHERE ${conversationFilter(query, found)}`,
    isCostly: true,
  };
}

const countsFlags = ({ sort, label }: ConversationQuery) => sort === "flags" && Boolean(label);

/**
 * Reads only the table that has the sort key, mostly from an index. Any other that the filter names gives a set of positions.
 * It gives up where a condition spans tables, or where conversations with no result could be listed by one.
 */
async function fromIndexes(actor: Actor, { query, found, ...scope }: Selection): Promise<Listing | undefined> {
  const { agent, model, role, show, sort, status } = query;
  const onFlags = flagConditions(query);
  if (namesPoint(query) || status === "added" || (onFlags.length > 0 && (agent || model || role))) return undefined;

  const { conversations, results, flags } = visibleInOrder(actor, scope);
  const base = countsFlags(query) ? "f" : sort === "flags" || sort === "firstFlag" ? "r" : "c";
  const listsUnscored = onFlags.length === 0 && (show ? show === "unclassified" : base === "r");
  const tally = await readTally(actor, scope);
  if (listsUnscored && sum(Object.values(tally.results)) !== tally.conversations) return undefined;

  const own = { ...query, label: undefined, turn: undefined, status: undefined, show: undefined };
  const conditions = choosesConversations(own) ? [await positionsKept(actor, scope.datasetId, own, found)] : [];
  const tables = {
    c: { from: conversations, where: undefined },
    r: { from: results, where: show && SHOW_SQL[show] },
    f: { from: flags, where: onFlags.length > 0 ? Prisma.join(onFlags, " AND ") : undefined },
  };
  const sets = Object.entries(tables).flatMap(([name, { from, where }]) =>
    where && name !== base ? [isAmong(sql`position`, sql`SELECT position FROM ${from} WHERE ${where}`)] : [],
  );
  const { from, where } = tables[base];
  conditions.push(...(where ? [where] : []), ...sets);
  const kept = sql`${from} WHERE ${Prisma.join([sql`TRUE`, ...conditions], " AND ")}`;
  const isWhole = conditions.length === 0 && (await countHidden(actor, [scope.datasetId])) === 0;
  return {
    rows:
      base === "f"
        ? sql`SELECT position, count(*) AS key FROM ${kept} GROUP BY 1`
        : sql`SELECT position, ${SORT_SQL[sort]} AS key FROM ${kept}`,
    isCostly: base === "f" || sets.length > 0,
    total: isWhole ? tally.conversations : undefined,
  };
}
