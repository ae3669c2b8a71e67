import type { Actor } from "../access/actor";
import { db, type Sql, sql } from "../db/client";
import { ServiceError } from "../errors";

export interface RunScope {
  datasetId: string;
  runId: string | null;
}

const workspaceOfConversation = sql`(SELECT "workspaceId" FROM "Dataset" WHERE id = c."datasetId")`;

/** The fingerprints of the replays of those in `held`. Each repeats its opening, and exists only because it was flagged. */
const replaysOfHeld = sql`
  SELECT unnest(ARRAY(
    SELECT fingerprint FROM "Conversation" WHERE "datasetId" = x."datasetId" AND metadata ->> 'replay_of' = ANY(sources)))
  FROM "Experiment" x, LATERAL (SELECT ARRAY(
    SELECT id FROM "Conversation"
    WHERE "datasetId" = x.design ->> 'datasetId' AND fingerprint = ANY(ARRAY(SELECT fingerprint FROM held))) AS sources OFFSET 0) replayed
  WHERE x.kind = 'replay' AND EXISTS (SELECT FROM held) AND sources <> '{}'`;

/**
 * The fingerprints that wait for a blind reading in an open audit: the actor's, or with null anyone's in the workspace.
 * The system reads in no audit, so nothing is hidden from it.
 * Any copy's fingerprint counts, since the same file may be in another dataset too.
 */
function heldFingerprints(actor: Actor | null, workspaceId = workspaceOfConversation, inAudits = sql`true`): Sql {
  const whose = actor ? sql`item."userId" = ${actor.userId ?? null}` : sql`audit."workspaceId" = ${workspaceId}`;
  return sql`(
    WITH held AS MATERIALIZED (
      SELECT held.id, held.fingerprint FROM "AuditItem" item
      JOIN "Audit" audit ON audit.id = item."auditId" AND audit."closedAt" IS NULL
      CROSS JOIN LATERAL (SELECT id, fingerprint FROM "Conversation" WHERE id = item."conversationId" OFFSET 0) held
      WHERE item."submittedAt" IS NULL AND ${whose} AND ${inAudits})
    SELECT unnest(held.fingerprint || ARRAY(SELECT fingerprint FROM "Extent" WHERE "conversationId" = held.id)) FROM held
    UNION ALL ${replaysOfHeld})`;
}

/** For a few conversations. With a null actor it is worked out again for each. */
function awaitsBlindReading(actor: Actor | null, inAudits?: Sql): Sql {
  return sql`c.fingerprint IN ${heldFingerprints(actor, workspaceOfConversation, inAudits)}`;
}

/** The actor's hidden conversations as `c`. The array has them looked up by fingerprint, where IN would read whole datasets. */
function hiddenIn(actor: Actor, datasetIds: Sql): Sql {
  return sql`"Conversation" c WHERE c."datasetId" = ANY(${datasetIds}) AND c.fingerprint = ANY(ARRAY${heldFingerprints(actor)})`;
}

export function hiddenIds(actor: Actor, datasetId: string): Sql {
  return sql`(SELECT id FROM ${hiddenIn(actor, sql`ARRAY[${datasetId}::text]`)})`;
}

/** Empty for another workspace's dataset. As a subquery it is read once, where a join would read it for every row. */
function ownDataset(actor: Actor, datasetId: string): Sql {
  return sql`(SELECT id FROM "Dataset" WHERE id = ${datasetId} AND "workspaceId" = ${actor.workspaceId})`;
}

/**
 * The way to read conversations and their scores for someone: a FROM clause with each conversation that the actor
 * may see as `c`, and its result in the run, if it has one, as `r`. Flags are reached by joining to `r`, and
 * verdicts by joining to `c`. A conversation that the actor must audit blind is left out altogether, since even a
 * count under a narrow filter would give its flags or its group away.
 */
export function visibleScores(actor: Actor, { datasetId, runId }: RunScope): Sql {
  return sql`${visibleIn(actor, datasetId)}
    LEFT JOIN "Result" r ON r."conversationId" = c.id AND r."runId" = ANY(ARRAY(SELECT ${runId}::text))`;
}

/**
 * `visibleScores` for a query that may narrow the conversations. The planner expects a filter to leave one, and would
 * compare each that it does leave with every result. Here each one's result is looked up.
 */
export function scoresToFilter(actor: Actor, { datasetId, runId }: RunScope): Sql {
  return sql`${visibleIn(actor, datasetId)}
    LEFT JOIN LATERAL (SELECT * FROM "Result" WHERE "conversationId" = c.id AND "runId" = ${runId} OFFSET 0) r ON TRUE`;
}

function visibleIn(actor: Actor, datasetId: string): Sql {
  // With no statistics on "datasetId" and "runId" the planner expects few rows, and may compare each result with each
  // conversation. An array that it cannot see into makes it expect ten times as many.
  return sql`(SELECT * FROM "Conversation"
    WHERE "datasetId" = ANY(ARRAY${ownDataset(actor, datasetId)}) AND id NOT IN ${hiddenIds(actor, datasetId)}) c`;
}

/** The flags of the same conversations as `f`, for queries that need nothing else of them. */
export function visibleFlags(actor: Actor, { datasetId, runId }: RunScope): Sql {
  return sql`(
    SELECT * FROM "Flag"
    WHERE "runId" = (SELECT id FROM "Run" WHERE id = ${runId} AND "datasetId" = ${ownDataset(actor, datasetId)})
      AND "conversationId" NOT IN ${hiddenIds(actor, datasetId)}) f`;
}

/**
 * The same conversations, results and flags, each table by itself and with a `position`. They reach the indexes that
 * hold a run in order, so use them to walk or count it, and never to look up one conversation.
 */
export function visibleInOrder(actor: Actor, { datasetId, runId }: RunScope) {
  const hidden = sql`(SELECT position FROM ${hiddenIn(actor, sql`ARRAY[${datasetId}::text]`)})`;
  const ofRun = sql`"runId" = (SELECT id FROM "Run" WHERE id = ${runId} AND "datasetId" = ${ownDataset(actor, datasetId)})
    AND "conversationPosition" >= 0 AND "conversationPosition" NOT IN ${hidden}`;
  return {
    conversations: sql`(SELECT * FROM "Conversation"
      WHERE "datasetId" = ${ownDataset(actor, datasetId)} AND position >= 0 AND position NOT IN ${hidden}) c`,
    results: sql`(SELECT *, "conversationPosition" AS position FROM "Result" WHERE ${ofRun}) r`,
    flags: sql`(SELECT *, "conversationPosition" AS position FROM "Flag" WHERE ${ofRun}) f`,
  };
}

function ownDatasets({ workspaceId }: Actor): Sql {
  return sql`ARRAY(SELECT id FROM "Dataset" WHERE "workspaceId" = ${workspaceId})`;
}

function hiddenInWorkspace(actor: Actor): Sql {
  return hiddenIn(actor, ownDatasets(actor));
}

/** The same conversations as `c`, from every dataset of the workspace. */
export function visibleConversations(actor: Actor): Sql {
  return sql`(SELECT * FROM "Conversation" c WHERE c."datasetId" = ANY(${ownDatasets(actor)}) AND NOT (${awaitsBlindReading(actor)})) c`;
}

/** Their results in several runs at once, as `r`. */
export function visibleResults(actor: Actor, runIds: string[]): Sql {
  return sql`(
    SELECT * FROM "Result"
    WHERE "runId" = ANY(ARRAY(SELECT id FROM "Run" WHERE id = ANY(${runIds}::text[]) AND "datasetId" = ANY(${ownDatasets(actor)})))
      AND "conversationId" NOT IN (SELECT id FROM ${hiddenInWorkspace(actor)})) r`;
}

/** Only datasets that hide something from the actor have an entry. */
export async function countHiddenByDataset(actor: Actor): Promise<Map<string, number>> {
  const rows = await db().$queryRaw<{ datasetId: string; count: number }[]>`
    SELECT c."datasetId", count(*)::int AS count FROM ${hiddenInWorkspace(actor)} GROUP BY 1`;
  return new Map(rows.map(({ datasetId, count }) => [datasetId, count]));
}

/** How many of the datasets' conversations `visibleScores` keeps from the actor. */
export async function countHidden(actor: Actor, datasetIds: string[]): Promise<number> {
  const [row] = await db().$queryRaw<{ count: number }[]>`
    SELECT count(*)::int AS count FROM ${hiddenIn(actor, sql`${datasetIds}::text[]`)}`;
  return row?.count ?? 0;
}

/** Their ids. A null actor stands for every reviewer at once. */
export async function listHidden(actor: Actor | null, datasetIds: string[]): Promise<string[]> {
  const rows = await db().$queryRaw<{ id: string }[]>`
    SELECT unnest(ARRAY(
      SELECT id FROM "Conversation"
      WHERE "datasetId" = listed.id AND fingerprint = ANY(ARRAY${heldFingerprints(actor, sql`listed."workspaceId"`)}))) AS id
    FROM "Dataset" listed WHERE listed.id = ANY(${datasetIds})`;
  return rows.map(({ id }) => id);
}

/** The same rule for copies of flagged turns. A null actor is whoever holds a link or a file, who may be any reviewer. */
export async function visibleCopies<Copy extends { conversationId: string }>(
  actor: Actor | null,
  copies: Copy[],
): Promise<Copy[]> {
  const hidden = await db().$queryRaw<{ id: string }[]>`
    SELECT c.id FROM "Conversation" c
    WHERE c.id = ANY(${copies.map((copy) => copy.conversationId)}::text[]) AND ${awaitsBlindReading(actor)}`;
  return copies.filter((copy) => !hidden.some(({ id }) => id === copy.conversationId));
}

/** Whether anyone has yet to read the conversation in an audit that hides prompts. */
export async function hasHiddenPrompts(conversationId: string): Promise<boolean> {
  const rows = await db().$queryRaw<unknown[]>`
    SELECT c.id FROM "Conversation" c WHERE c.id = ${conversationId} AND ${awaitsBlindReading(null, sql`audit."hidePrompts"`)}`;
  return rows.length > 0;
}

/** For work that would come out biased if it left the hidden conversations out. */
export async function requireNothingHidden(actor: Actor, datasetIds: string[]): Promise<void> {
  if ((await countHidden(actor, datasetIds)) > 0) {
    throw new ServiceError(
      "conflict",
      "Some of these conversations are hidden from you until you have read them in your audit.",
    );
  }
}

/** Ties a flag `f` to the result `r` of `visibleScores`. */
export const flagOfResult = sql`f."runId" = r."runId" AND f."conversationId" = r."conversationId"`;
