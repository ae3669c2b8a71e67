import { sum } from "d3-array";
import type { Conversation, Turn } from "@/lib/transcript/conversation";
import { fingerprint } from "@/lib/transcript/fingerprint";
import { lanesOf } from "@/lib/transcript/lanes";
import { type Overlay, withRoles, withTags } from "@/lib/transcript/overlay";
import { startOf } from "@/lib/transcript/start";
import type { Transaction } from "../db/client";
import { copyRows } from "../db/copy";
import { type Cell, jsonb } from "../db/copy-format";
import { newTimedId } from "../ids";
import { digestOfTags } from "../query/overlay";
import { bloomsOf } from "../query/search-bloom";

/** A turn with the key that it is stored under, if it came live. */
export type KeyedTurn = Turn & { key?: string };

export type ConversationRows = ReturnType<typeof toRows>;

/** The costly part of storing a conversation, to be done before a transaction opens. */
export function toRows(conversation: Conversation) {
  const { id: externalId, metadata, agents, turns } = conversation;
  const id = newTimedId();
  return {
    conversation: {
      id,
      externalId,
      fingerprint: fingerprint(conversation),
      metadata,
      agents,
      lanes: lanesOf(conversation),
      ...startOf(conversation),
      bytes:
        sum(turns, (turn) => Buffer.byteLength(turn.content)) + Buffer.byteLength(JSON.stringify([metadata, agents])),
    },
    turns: turns.map((turn, index) => ({ id, index, ...turn })),
    blooms: bloomsOf(turns.map((turn) => turn.content)),
  };
}

/** Inserts those that the dataset lacks under these tags, and returns them. */
export async function insertConversations(
  tx: Transaction,
  { datasetId, importId, overlay }: { datasetId: string; importId: string; overlay: Overlay },
  all: ConversationRows[],
) {
  const conversations = JSON.stringify(all.map((rows) => overlaid(rows.conversation, overlay)));
  const added = await tx.$queryRaw<{ id: string; turnCount: number }[]>`
    INSERT INTO "Conversation" ("datasetId", "importId", "tagDigest", id, "externalId", fingerprint, metadata, agents, "asImported", lanes, bytes, "turnCount", "startedAt", "startedFrom")
    SELECT ${datasetId}, ${importId}, ${digestOfTags(overlay.tags)}, id, "externalId", fingerprint, metadata, agents, "asImported", lanes, bytes,
      cardinality(lanes), coalesce("startedAt", now()), coalesce("startedFrom", 'arrival')
    FROM json_to_recordset(${conversations}::json)
      AS row(id text, "externalId" text, fingerprint text, metadata jsonb, agents jsonb, "asImported" jsonb, lanes int[], bytes int,
        "startedAt" timestamptz, "startedFrom" "StartSource")
    ON CONFLICT ("datasetId", fingerprint, "tagDigest") DO NOTHING RETURNING id, "turnCount"`;
  const ids = new Set(added.map(({ id }) => id));
  const fresh = all.filter(({ conversation }) => ids.has(conversation.id));
  await copyRows(tx, TURNS, fresh.flatMap(turnCells));
  await copyRows(tx, BLOOMS, fresh.flatMap(bloomCells));
  return added;
}

const TURNS = `"Turn" ("conversationId", index, speaker, content, kind, round, "to", labels, unsure, time, key)`;
const BLOOMS = `"SearchBloom" ("conversationId", "firstTurn", "lastTurn", bits)`;

function turnCells({ turns }: ConversationRows): Cell[][] {
  return turns.map((turn: KeyedTurn & { id: string; index: number }) => [
    turn.id,
    turn.index,
    turn.speaker,
    turn.content,
    turn.kind,
    turn.round,
    jsonb(turn.to),
    jsonb(turn.labels),
    jsonb(turn.unsure),
    turn.time ? new Date(turn.time) : undefined,
    turn.key,
  ]);
}

function bloomCells({ conversation, blooms }: ConversationRows): Cell[][] {
  return blooms.map(({ firstTurn, lastTurn, bits }) => [conversation.id, firstTurn, lastTurn, bits]);
}

/** The file's own words are kept beside, so that tags and roles can be taken off again. */
function overlaid(row: ConversationRows["conversation"], { tags, roles }: Overlay) {
  if (Object.keys({ ...tags, ...roles }).length === 0) return row;
  const { metadata, agents } = row;
  return {
    ...row,
    metadata: withTags(metadata, tags),
    agents: withRoles(agents, roles),
    asImported: { metadata, agents },
  };
}
