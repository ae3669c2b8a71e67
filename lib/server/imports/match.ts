import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { greatest, group } from "d3-array";
import type { Agent, Turn } from "@/lib/transcript/conversation";
import type { ConversationRows } from "../conversations/insert";
import { type Sql, sql, type Transaction } from "../db/client";

/** Of more stored conversations with one id, only the latest are compared turn by turn. */
const MOST_NAMESAKES = 50;

/** A conversation of a file. One whose id was made up is known only by its fingerprint. */
export type Incoming = Pick<ConversationRows, "conversation" | "turns"> & { hasMadeUpId?: boolean };

export interface Namesake {
  id: string;
  importId: string;
  externalId: string;
  turnCount: number;
  fingerprint: string;
  agents: Agent[];
  /** The fingerprints of the other copies that imports hold. */
  copies: string[];
  /** How much of it the import holds already. */
  held: "all" | "part" | null;
}

interface Place {
  datasetId: string;
  importId: string;
  tagDigest: Sql;
}

type Pair = { copy: Incoming; stored: Namesake; common: number };

/**
 * The stored conversation of which each is a copy: shorter, equal or longer. Conversations of one file are never taken for
 * each other unless they are alike in every field, since trials of one task often share an id and an opening.
 */
export async function matchCopies(tx: Transaction, place: Place, all: Incoming[]): Promise<Map<Incoming, Namesake>> {
  const namesakes = await findNamesakes(tx, place, all);
  const known = new Map(namesakes.flatMap((each) => [each.fingerprint, ...each.copies].map((key) => [key, each])));
  const taken = new Set(all.map(({ conversation }) => known.get(conversation.fingerprint)));
  const free = group(
    namesakes.filter((stored) => !stored.held && !taken.has(stored)),
    (stored) => stored.externalId,
  );
  const possible = all
    .filter(({ conversation, hasMadeUpId }) => !hasMadeUpId && !known.has(conversation.fingerprint))
    .flatMap((copy) =>
      (free.get(copy.conversation.externalId) ?? []).map((stored) => ({
        copy,
        stored,
        common: Math.min(copy.turns.length, stored.turnCount),
      })),
    )
    .filter((pair) => !isAnotherTrial(pair));
  // Strangers mostly differ in the last turn that they have in common, which is cheap to look at.
  const likely = await agreeing(tx, possible, ({ common }) => common - 1);
  for (const [{ conversation }, pairs] of group(await agreeing(tx, likely, () => 0), ({ copy }) => copy)) {
    const untaken = pairs.filter(({ stored }) => !taken.has(stored));
    const best = greatest(untaken, ({ common }) => common)?.stored;
    if (!best || known.has(conversation.fingerprint)) continue;
    known.set(conversation.fingerprint, best);
    taken.add(best);
  }
  return new Map(
    all.flatMap((copy) => {
      const stored = known.get(copy.conversation.fingerprint);
      return stored ? [[copy, stored]] : [];
    }),
  );
}

function findNamesakes(tx: Transaction, { datasetId, importId, tagDigest }: Place, all: Incoming[]) {
  const names = [...new Set(all.map(({ conversation }) => md5(conversation.externalId)))];
  const fingerprints = all.map(({ conversation }) => conversation.fingerprint);
  const isAlike = sql`fingerprint = ANY(${fingerprints}::text[])`;
  // One look for all names. With one for each, a planner that lacks statistics reads the whole dataset every time.
  return tx.$queryRaw<Namesake[]>`
    SELECT id, "importId", "externalId", "turnCount", fingerprint, coalesce("asImported" -> 'agents', agents) AS agents,
      ARRAY(SELECT fingerprint FROM "Extent" WHERE "conversationId" = c.id) AS copies,
      CASE WHEN EXISTS (SELECT FROM "Extent" WHERE "importId" = ${importId} AND "conversationId" = c.id OFFSET 0) THEN 'part'
        WHEN "importId" = ${importId} THEN 'all'
        WHEN EXISTS (SELECT FROM "Repeat" WHERE "importId" = ${importId} AND "conversationId" = c.id OFFSET 0) THEN 'all' END AS held
    FROM "Conversation" c
    WHERE EXISTS (SELECT FROM "Import" WHERE "datasetId" = ${datasetId} AND id <> ${importId}) AND id = ANY(ARRAY(
      SELECT id FROM (
        SELECT id, ${isAlike} AS alike,
          row_number() OVER (PARTITION BY "externalId" ORDER BY "importId" = ${importId}, position DESC) AS place
        FROM "Conversation" WHERE "datasetId" = ${datasetId} AND md5("externalId") = ANY(${names}::text[])
          AND "tagDigest" = ${tagDigest} AND ("importId" <> ${importId} OR ${isAlike})
      ) named WHERE alike OR place <= ${MOST_NAMESAKES}))
    ORDER BY position + 0 DESC`;
}

/** As many turns, but from an agent with another model, role or prompt. */
function isAnotherTrial({ copy, stored }: Pair): boolean {
  const differ = (a: Agent, b: Agent) =>
    (["model", "role", "instructions"] as const).some((key) => a[key] && b[key] && a[key] !== b[key]);
  const named = new Map(stored.agents.map((agent) => [agent.name, agent]));
  return (
    copy.turns.length === stored.turnCount &&
    copy.conversation.agents.some((agent) => differ(agent, named.get(agent.name) ?? agent))
  );
}

/** The pairs whose common turns are the same from `first` on. No stored text is loaded. */
async function agreeing(tx: Transaction, pairs: Pair[], first: (pair: Pair) => number): Promise<Pair[]> {
  if (pairs.length === 0) return [];
  const spans = pairs.map((pair) => ({ id: pair.stored.id, first: first(pair), last: pair.common - 1 }));
  const rows = await tx.$queryRaw<{ id: string; index: number; time: Date | null; fields: unknown[] }[]>`
    SELECT span.id, turn.* FROM (
      SELECT id, min(first) AS first, max(last) AS last
      FROM json_to_recordset(${JSON.stringify(spans)}::json) AS row(id text, first int, last int) GROUP BY id
    ) span, LATERAL (
      SELECT index, time, json_build_array(speaker, md5(content), coalesce(kind, 'message'), round, "to", labels, unsure) AS fields
      FROM "Turn" WHERE "conversationId" = span.id AND index BETWEEN span.first AND span.last OFFSET 0) turn`;
  const storedTurns = new Map(rows.map((row) => [`${row.id} ${row.index}`, row]));
  return pairs.filter((pair) =>
    pair.copy.turns.slice(first(pair), pair.common).every((turn) => {
      const stored = storedTurns.get(`${pair.stored.id} ${turn.index}`);
      const isAtOtherTime = stored?.time && turn.time && stored.time.getTime() !== Date.parse(turn.time);
      return !isAtOtherTime && isDeepStrictEqual(stored?.fields, fieldsOf(turn));
    }),
  );
}

function fieldsOf({ speaker, content, kind = "message", round, to, labels, unsure }: Turn): unknown[] {
  return [speaker, md5(content), kind, round, to, labels, unsure].map((value) => value ?? null);
}

function md5(text: string): string {
  return createHash("md5").update(text).digest("hex");
}
