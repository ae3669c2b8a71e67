import { sum } from "d3-array";
import type { Conversation, Turn } from "@/lib/transcript/conversation";
import { fingerprint } from "@/lib/transcript/fingerprint";
import { lanesOf } from "@/lib/transcript/lanes";
import { type Overlay, withRoles, withTags } from "@/lib/transcript/overlay";
import { startOf } from "@/lib/transcript/start";
import type { Transaction } from "../db/client";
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
    blooms: bloomsOf(turns.map((turn) => turn.content)).map(({ bits, ...span }) => ({
      id,
      bits: bits.toString("base64"),
      ...span,
    })),
  };
}

/** Inserts those that the dataset lacks under these tags, and returns them. Raw SQL is four times as fast as createMany. */
export function insertConversations(
  tx: Transaction,
  { datasetId, importId, overlay }: { datasetId: string; importId: string; overlay: Overlay },
  all: ConversationRows[],
) {
  const conversations = JSON.stringify(all.map((rows) => overlaid(rows.conversation, overlay)));
  const json = (table: "turns" | "blooms") => JSON.stringify(all.flatMap<object>((rows) => rows[table]));
  return tx.$queryRaw<{ id: string; turnCount: number }[]>`
    WITH added AS (
      INSERT INTO "Conversation" ("datasetId", "importId", "tagDigest", id, "externalId", fingerprint, metadata, agents, "asImported", lanes, bytes, "turnCount", "startedAt", "startedFrom")
      SELECT ${datasetId}, ${importId}, ${digestOfTags(overlay.tags)}, id, "externalId", fingerprint, metadata, agents, "asImported", lanes, bytes,
        cardinality(lanes), coalesce("startedAt", now()), coalesce("startedFrom", 'arrival')
      FROM json_to_recordset(${conversations}::json)
        AS row(id text, "externalId" text, fingerprint text, metadata jsonb, agents jsonb, "asImported" jsonb, lanes int[], bytes int,
          "startedAt" timestamptz, "startedFrom" "StartSource")
      ON CONFLICT ("datasetId", fingerprint, "tagDigest") DO NOTHING RETURNING id, "turnCount"
    ), turns AS (
      INSERT INTO "Turn" ("conversationId", index, speaker, content, kind, round, "to", labels, unsure, time, key)
      SELECT * FROM json_to_recordset(${json("turns")}::json)
        AS row(id text, index int, speaker text, content text, kind text, round int, "to" jsonb, labels jsonb, unsure jsonb, time timestamptz, key text)
      WHERE id IN (SELECT id FROM added)
    ), blooms AS (
      INSERT INTO "SearchBloom" ("conversationId", "firstTurn", "lastTurn", bits)
      SELECT id, "firstTurn", "lastTurn", decode(bits, 'base64') FROM json_to_recordset(${json("blooms")}::json)
        AS row(id text, "firstTurn" int, "lastTurn" int, bits text)
      WHERE id IN (SELECT id FROM added)
    )
    SELECT * FROM added`;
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
