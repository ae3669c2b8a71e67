import type { Actor } from "../access/actor";
import { db, type Sql, sql, type Transaction } from "../db/client";
import { lockDataset } from "./dataset";
import { scoresToFilter } from "./visibility";

// An audit or a report rests on a dataset as it stood at one moment. The moment is a number from the sequence of
// conversations' positions, so those that came later have higher ones. One that was there is copied to `Frozen`, without
// its text, only when it first changes afterwards.

/** A moment that reads the conversations as they are now. */
export const NOW = 2 ** 31 - 1;

export interface FrozenScope {
  datasetId: string;
  runId: string;
  lastPosition: number;
}

/** Gives a moment at which the datasets can be read for good. */
export function freezeDatasets(scopes: Omit<FrozenScope, "lastPosition">[]): Promise<number> {
  const datasetIds = scopes.map(({ datasetId }) => datasetId).toSorted();
  return db().$transaction(async (tx) => {
    for (const id of datasetIds) await lockDataset(tx, id);
    const [{ moment }] = await tx.$queryRaw<[{ moment: number }]>`
      SELECT nextval(pg_get_serial_sequence('"Conversation"', 'position'))::int AS moment`;
    await tx.dataset.updateMany({ where: { id: { in: datasetIds } }, data: { frozenAt: moment } });
    // Their scores are about to come, which is a change too.
    const waiting = await tx.result.findMany({
      where: {
        runId: { in: scopes.map(({ runId }) => runId) },
        OR: [{ state: "pending" }, { unreadTurns: { gt: 0 } }],
      },
      select: { conversationId: true },
    });
    await keepAsFrozen(
      tx,
      waiting.map(({ conversationId }) => conversationId),
    );
    return moment;
  });
}

/** Call it before conversations gain or lose turns, with their dataset locked. */
export async function keepAsFrozen(tx: Transaction, ids: string[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Frozen" ("conversationId", at, "turnCount", metadata, agents, results)
    SELECT c.id, d."frozenAt", c."turnCount", c.metadata, c.agents, (
      SELECT coalesce(jsonb_object_agg("runId", jsonb_build_object('state', state, 'flaggedLabels', "flaggedLabels",
        'flagCount', "flagCount", 'unscoredTurns', "unscoredTurns", 'panel', panel)), '{}')
      FROM "Result" WHERE "conversationId" = c.id)
    FROM "Conversation" c JOIN "Dataset" d ON d.id = c."datasetId"
    WHERE c.id = ANY(${ids}::text[]) AND c.position <= d."frozenAt"
    ON CONFLICT DO NOTHING`;
}

/** `visibleScores` as it stood at a moment. Of a conversation's flags, only those that meet `wasFlagged` were there. */
export function frozenScores(actor: Actor, { lastPosition, ...scope }: FrozenScope): Sql {
  const ofResult = (column: Sql) => sql`
    CASE WHEN stood.at IS NULL THEN r.${column}
      ELSE (jsonb_populate_record(NULL::"Result", stood.results -> ${scope.runId}::text)).${column} END AS ${column}`;
  return sql`(
    SELECT c.id, c."datasetId", c.position, c.fingerprint, c."tagDigest", c."startedAt", r."runId",
      coalesce(stood."turnCount", c."turnCount") AS "turnCount", stood."turnCount" < c."turnCount" AS "hasGrown",
      CASE WHEN stood.at IS NULL THEN c.lanes ELSE c.lanes[1:stood."turnCount"] END AS lanes,
      coalesce(stood.metadata, c.metadata) AS metadata, coalesce(stood.agents, c.agents) AS agents,
      ${ofResult(sql`state`)}, ${ofResult(sql`"flaggedLabels"`)}, ${ofResult(sql`"flagCount"`)},
      ${ofResult(sql`"unscoredTurns"`)}, ${ofResult(sql`panel`)}
    FROM ${scoresToFilter(actor, scope)} LEFT JOIN LATERAL (
      SELECT * FROM "Frozen" WHERE "conversationId" = c.id AND at >= ${lastPosition} ORDER BY at LIMIT 1) stood ON TRUE
    WHERE c.position <= ${lastPosition}) c
    CROSS JOIN LATERAL (
      SELECT c."runId", c.id AS "conversationId", c.state, c."flaggedLabels", c."flagCount", c."unscoredTurns", c.panel) r`;
}

/** Whether the flag `f` of such a conversation is on a turn that had been scored by then. */
export const wasFlagged = sql`f.turn < c."turnCount" AND f.turn <> ALL(r."unscoredTurns")`;
