import { sum } from "d3-array";
import { listAgents } from "@/lib/import/conversations/complete";
import type { Agent, Conversation } from "@/lib/transcript/conversation";
import { lanesOf } from "@/lib/transcript/lanes";
import { type Overlay, withRoles } from "@/lib/transcript/overlay";
import { startOf } from "@/lib/transcript/start";
import type { Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { keepAsFrozen } from "../query/frozen";
import { bloomsOf } from "../query/search-bloom";
import { pinExtents } from "./extents";
import type { KeyedTurn } from "./insert";

export interface Growth {
  /** Ours, not the file's. At most one growth for each. */
  id: string;
  /** Only the new ones, already completed. With none, it only fills in. */
  turns: KeyedTurn[];
  /** These two fill in what the conversation lacks, and replace nothing. */
  agents?: Agent[];
  metadata?: Conversation["metadata"];
}

interface Head {
  id: string;
  turnCount: number;
  metadata: unknown;
  agents: unknown;
  asImported: unknown;
}

/**
 * The one way to add turns to stored conversations. The caller has locked the dataset, and `runId` is its
 * `runForNewFiles`, which is queued to score them. Every other run keeps its scores, and has the new turns as unread.
 * `importId` brings the turns, and the caller has it hold the conversations. They count in the import that added each.
 */
export async function growConversations(
  tx: Transaction,
  { importId, runId, roles }: { importId: string; runId: string; roles: Overlay["roles"] },
  growths: Growth[],
): Promise<void> {
  if (growths.length === 0) return;
  const ids = growths.map(({ id }) => id);
  await keepAsFrozen(tx, ids);
  await pinExtents(
    tx,
    importId,
    growths.flatMap(({ id, turns }) => (turns.length > 0 ? id : [])),
  );
  const found = await tx.$queryRaw<Head[]>`
    SELECT id, "turnCount", metadata, agents, "asImported" FROM "Conversation" WHERE id = ANY(${ids}::text[])`;
  const heads = new Map(found.map((head) => [head.id, head]));
  const all = growths.flatMap((growth) => {
    const head = heads.get(growth.id);
    return head ? rowsOf(head, growth, roles) : [];
  });
  const json = (table: keyof (typeof all)[number]) => JSON.stringify(all.flatMap<object>((rows) => rows[table]));
  await tx.$executeRaw`
    WITH changed AS (
      UPDATE "Conversation" c SET metadata = row.metadata, agents = row.agents, "asImported" = row."asImported",
        lanes = c.lanes || row.lanes, "turnCount" = c."turnCount" + cardinality(row.lanes), bytes = c.bytes + row.bytes,
        "grownAt" = CASE WHEN row.lanes = '{}' THEN c."grownAt" ELSE now() END,
        "startedAt" = coalesce(CASE WHEN c."startedFrom" = 'arrival' THEN row."startedAt" END, c."startedAt"),
        "startedFrom" = coalesce(CASE WHEN c."startedFrom" = 'arrival' THEN row."startedFrom" END, c."startedFrom")
      FROM json_to_recordset(${json("conversation")}::json) AS row(id text, metadata jsonb, agents jsonb, "asImported" jsonb,
        lanes int[], bytes int, "startedAt" timestamptz, "startedFrom" "StartSource")
      WHERE c.id = ANY(${ids}::text[]) AND c.id = row.id
      RETURNING c.id, c."importId", c."turnCount", cardinality(row.lanes) AS added
    ), grown AS (
      SELECT *, ARRAY(SELECT generate_series("turnCount" - added, "turnCount" - 1)) AS indexes FROM changed WHERE added > 0
    ), turns AS (
      INSERT INTO "Turn" ("conversationId", index, speaker, content, kind, round, "to", labels, unsure, time, key)
      SELECT * FROM json_to_recordset(${json("turns")}::json) AS row(id text, index int, speaker text, content text,
        kind text, round int, "to" jsonb, labels jsonb, unsure jsonb, time timestamptz, key text)
    ), blooms AS (
      INSERT INTO "SearchBloom" ("conversationId", "firstTurn", "lastTurn", bits)
      SELECT id, "firstTurn", "lastTurn", decode(bits, 'base64')
      FROM json_to_recordset(${json("blooms")}::json) AS row(id text, "firstTurn" int, "lastTurn" int, bits text)
    ), counted AS (
      UPDATE "Import" i SET turns = i.turns + gained.turns
      FROM (SELECT "importId", sum(added) AS turns FROM grown GROUP BY 1) gained WHERE i.id = gained."importId"
    ), others AS (
      UPDATE "Result" r SET "unreadTurns" = r."unreadTurns" + added, "unscoredTurns" = r."unscoredTurns" || indexes
      FROM grown WHERE r."conversationId" = ANY(${ids}::text[]) AND r."conversationId" = grown.id AND r."runId" <> ${runId}
    )
    INSERT INTO "Result" AS r ("runId", "conversationId", "unreadTurns", "unscoredTurns", "queuedAt")
    SELECT ${runId}, id, added, indexes, now() FROM grown
    ON CONFLICT ("runId", "conversationId") DO UPDATE SET "unreadTurns" = r."unreadTurns" + excluded."unreadTurns",
      "unscoredTurns" = r."unscoredTurns" || excluded."unscoredTurns", "queuedAt" = coalesce(r."queuedAt", now()),
      state = CASE r.state WHEN 'failed' THEN 'pending' ELSE r.state END`;
}

function rowsOf(head: Head, { id, turns, agents = [], metadata = {} }: Growth, roles: Overlay["roles"] = {}) {
  const shown = {
    metadata: readJson("Conversation.metadata", head.metadata),
    agents: readJson("Conversation.agents", head.agents),
  };
  const before = readJson("Conversation.asImported", head.asImported) ?? shown;
  // New speakers go last, so that the lanes and flags of earlier turns hold.
  const own = {
    metadata: { ...metadata, ...before.metadata },
    agents: listAgents({ agents: [...before.agents, ...agents], turns }),
  };
  const first = head.turnCount;
  return {
    conversation: {
      id,
      metadata: { ...metadata, ...shown.metadata },
      agents: withRoles(own.agents, roles),
      asImported: head.asImported || Object.keys(roles).length > 0 ? own : null,
      lanes: lanesOf({ agents: own.agents, turns }),
      bytes: sum(turns, (turn) => Buffer.byteLength(turn.content)) + sizeOf(own) - sizeOf(before),
      ...startOf({ ...own, turns }),
    },
    turns: turns.map((turn, offset) => ({ id, index: first + offset, ...turn })),
    blooms: bloomsOf(turns.map((turn) => turn.content)).map(({ firstTurn, lastTurn, bits }) => ({
      id,
      firstTurn: first + firstTurn,
      lastTurn: first + lastTurn,
      bits: bits.toString("base64"),
    })),
  };
}

function sizeOf({ metadata, agents }: Pick<Conversation, "metadata" | "agents">): number {
  return Buffer.byteLength(JSON.stringify([metadata, agents]));
}
