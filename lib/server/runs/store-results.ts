import type { TurnResult } from "@/lib/classify/contract";
import { summariseResults } from "@/lib/classify/summarise";
import { storableJson } from "@/lib/storable";
import type { Conversation } from "@/lib/transcript/conversation";
import { lanesOf } from "@/lib/transcript/lanes";
import { db } from "../db/client";
import { isQueued } from "./waiting";

export type Outcome = { id: string } & ({ conversation: Conversation; results: TurnResult[] } | { error: string });

/**
 * Writes only over results that still wait, so a conversation classified twice is stored once. Turns that came while it
 * was being scored stay unread, and queued if they were. A failure on new turns adds only its reason to the earlier scores.
 */
export async function storeResults(
  { id: runId, datasetId }: { id: string; datasetId: string },
  outcomes: Outcome[],
): Promise<void> {
  const rows = storableJson(outcomes.map(toRow));
  const ids = outcomes.map(({ id }) => id);
  // Cancelling and deleting lock the dataset first too, so they cannot deadlock with this over the results.
  const lock = db().$executeRaw`SELECT FROM "Dataset" WHERE id = ${datasetId} FOR SHARE`;
  // IS TRUE keeps the planner on the primary key. By the index of states, each batch would read all that still wait.
  const store = db().$executeRaw`
    WITH outcome AS MATERIALIZED (
      SELECT *, jsonb_array_length(turns) AS read, (SELECT "turnCount" FROM "Conversation" WHERE id = row.id) AS total
      FROM json_to_recordset(${rows}::json) AS row(
        id text, state "ResultState", reason text, turns jsonb, panel jsonb,
        "unscoredTurns" int[], "flaggedLabels" text[], flags json)
    ), stored AS (
      UPDATE "Result" r SET state = row.state, reason = row.reason, turns = row.turns, panel = row.panel,
        attempts = CASE WHEN ${isQueued} THEN 0 ELSE attempts END, "leaseId" = NULL, "leaseUntil" = NULL,
        "unscoredTurns" = row."unscoredTurns" || ARRAY(SELECT generate_series(read, total - 1)),
        "unreadTurns" = coalesce(total - read, 0), "queuedAt" = CASE WHEN read < total AND ${isQueued} THEN now() END,
        "flaggedLabels" = row."flaggedLabels",
        "flagCount" = json_array_length(row.flags), "firstFlag" = (row.flags -> 0 ->> 'turn')::int
      FROM outcome row
      WHERE r."runId" = ${runId} AND r."conversationId" = ANY(${ids}::text[]) AND r."conversationId" = row.id
        AND coalesce(read <= total, TRUE) AND (r.state = 'pending' OR ${isQueued} AND read >= total - r."unreadTurns") IS TRUE
      RETURNING row.id, row.state, row.flags
    ), unread AS (
      UPDATE "Result" r SET "queuedAt" = NULL, attempts = 0, "leaseId" = NULL, "leaseUntil" = NULL,
        reason = CASE r.state WHEN 'classified' THEN (SELECT reason FROM outcome WHERE id = r."conversationId") ELSE r.reason END
      WHERE r."runId" = ${runId} AND r."conversationId" = ANY(ARRAY(SELECT id FROM outcome WHERE state = 'failed'))
        AND r.state <> 'pending' AND ${isQueued}
    ), unflagged AS (
      DELETE FROM "Flag"
      WHERE "runId" = ${runId} AND "conversationId" = ANY(ARRAY(SELECT id FROM stored WHERE state <> 'classified'))
    ), freed AS (
      UPDATE "Run" SET obstacle = NULL WHERE id = ${runId} AND obstacle IS NOT NULL AND EXISTS (SELECT FROM stored)
    )
    INSERT INTO "Flag" ("runId", "conversationId", turn, label, score, agent)
    SELECT ${runId}, stored.id, flag.*
    FROM stored, json_to_recordset(stored.flags) AS flag(turn int, label text, score float8, agent int)
    ON CONFLICT DO NOTHING`;
  await db().$transaction([lock, store]);
}

function toRow(outcome: Outcome) {
  const { id } = outcome;
  if ("error" in outcome)
    return { id, state: "failed", reason: outcome.error, unscoredTurns: [], flaggedLabels: [], flags: [] };

  const lanes = lanesOf(outcome.conversation);
  const { flags, ...summary } = summariseResults(outcome.conversation, outcome.results);
  return {
    id,
    ...summary,
    turns: outcome.results,
    flaggedLabels: [...new Set(flags.map((flag) => flag.label))].sort(),
    flags: flags.map((flag) => ({ ...flag, agent: lanes[flag.turn] })),
  };
}
