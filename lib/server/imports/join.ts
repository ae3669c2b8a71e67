import { greatest, groups, sum } from "d3-array";
import { type Overlay, withTags } from "@/lib/transcript/overlay";
import { growConversations } from "../conversations/grow";
import { sql, type Transaction } from "../db/client";
import { digestOfTags } from "../query/overlay";
import { hold } from "./holding";
import { type Incoming, matchCopies, type Namesake } from "./match";

interface Target {
  datasetId: string;
  importId: string;
  runId: string;
  overlay: Overlay;
}

type Joined = { stored: Namesake; copy: Incoming };

/**
 * Has an import hold the stored conversations of which it has copies, and extends those whose copy is longer. The caller
 * counts the new turns in that import.
 */
export async function joinCopies(tx: Transaction, target: Target, all: Incoming[]) {
  const { datasetId, importId, overlay } = target;
  const matches = await matchCopies(tx, { datasetId, importId, tagDigest: digestOfTags(overlay.tags) }, all);
  const joined = groups(matches, ([, stored]) => stored).flatMap(([stored, own]): Joined[] => {
    const [copy] = greatest(own, ([{ turns }]) => turns.length) ?? [];
    return copy && stored.held !== "all" ? [{ stored, copy }] : [];
  });
  const longer = joined.filter((each) => gain(each) > 0);
  if (longer.length > 0) await extend(tx, target, longer);
  if (joined.length > 0) await hold(tx, importId, sql`c.id = ANY(${joined.map(({ stored }) => stored.id)}::text[])`);
  const unlike = joined.filter(
    (each) => each.stored.held || gain(each) !== 0 || each.stored.fingerprint !== each.copy.conversation.fingerprint,
  );
  if (unlike.length > 0) await recordExtents(tx, importId, unlike);
  return { matches, extended: longer.length, turns: sum(longer, gain) };
}

function gain({ stored, copy }: Joined): number {
  return copy.turns.length - stored.turnCount;
}

async function extend(tx: Transaction, { importId, runId, overlay }: Target, longer: Joined[]): Promise<void> {
  const growths = longer.map(({ stored, copy: { conversation, turns } }) => ({
    id: stored.id,
    turns: turns.slice(stored.turnCount).map(({ id: _, index: __, ...turn }) => turn),
    agents: conversation.agents,
    metadata: conversation.metadata,
  }));
  await growConversations(tx, { importId, runId, roles: overlay.roles }, growths);
  const rows = growths.map(({ id, metadata, turns }) => ({
    id,
    own: metadata,
    shown: withTags(metadata, overlay.tags),
    gain: turns.length,
  }));
  // The longer copy has the later word on metadata, such as whether the task was done.
  await tx.$executeRaw`
    WITH changed AS (
      UPDATE "Conversation" c SET metadata = c.metadata || row.shown,
        "asImported" = jsonb_set(c."asImported", '{metadata}', (c."asImported" -> 'metadata') || row.own)
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS row(id text, own jsonb, shown jsonb, gain int)
      WHERE c.id = ANY(${rows.map(({ id }) => id)}::text[]) AND c.id = row.id RETURNING c."importId", row.gain)
    UPDATE "Import" i SET turns = i.turns - moved.turns
    FROM (SELECT "importId", sum(gain) AS turns FROM changed GROUP BY 1) moved WHERE i.id = moved."importId"`;
}

async function recordExtents(tx: Transaction, importId: string, joined: Joined[]): Promise<void> {
  const rows = joined.map(({ stored, copy: { conversation, turns } }) => {
    const { fingerprint, metadata, agents } = conversation;
    return { id: stored.id, turns: turns.length, fingerprint, metadata, agents };
  });
  await tx.$executeRaw`
    INSERT INTO "Extent" AS e ("importId", "conversationId", "turnCount", fingerprint, metadata, agents)
    SELECT ${importId}, * FROM json_to_recordset(${JSON.stringify(rows)}::json)
      AS row(id text, turns int, fingerprint text, metadata jsonb, agents jsonb)
    ON CONFLICT ("importId", "conversationId") DO UPDATE SET "turnCount" = excluded."turnCount",
      fingerprint = excluded.fingerprint, metadata = excluded.metadata, agents = excluded.agents
    WHERE excluded."turnCount" > e."turnCount"`;
}
