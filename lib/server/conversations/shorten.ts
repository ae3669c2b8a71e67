import { summariseResults } from "@/lib/classify/summarise";
import { storableJson } from "@/lib/storable";
import { lanesOf } from "@/lib/transcript/lanes";
import type { Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { loadConversations } from "./load";

/** Cuts a portion of conversations down to so many turns, with all that was made of the rest. The dataset is locked. */
export async function shorten(tx: Transaction, cuts: { id: string; turnCount: number }[]): Promise<void> {
  if (cuts.length === 0) return;
  const ids = cuts.map(({ id }) => id);
  // A bloom across the cut is blanked, for a worker to rebuild. Vectors are made again when they are next needed.
  await tx.$executeRaw`
    WITH cut AS MATERIALIZED (
      SELECT row.id, row.keeps, (SELECT "turnCount" FROM "Conversation" WHERE id = row.id) - row.keeps AS loses
      FROM unnest(${ids}::text[], ${cuts.map(({ turnCount }) => turnCount)}::int[]) row(id, keeps)
    ), turns AS (
      DELETE FROM "Turn" USING cut WHERE "conversationId" = ANY(${ids}::text[]) AND "conversationId" = id AND index >= keeps
      RETURNING id, octet_length(content) AS bytes
    ), vectors AS (
      DELETE FROM "Vectors" WHERE "conversationId" = ANY(${ids}::text[])
    ), blooms AS (
      DELETE FROM "SearchBloom" USING cut
      WHERE "conversationId" = ANY(${ids}::text[]) AND "conversationId" = id AND "firstTurn" >= keeps
    ), across AS (
      UPDATE "SearchBloom" SET "lastTurn" = keeps - 1, bits = decode('ff', 'hex') FROM cut
      WHERE "conversationId" = ANY(${ids}::text[]) AND "conversationId" = id AND "firstTurn" < keeps AND "lastTurn" >= keeps
    ), results AS (
      UPDATE "Result" SET "unreadTurns" = greatest(0, "unreadTurns" - loses), "leaseId" = NULL, "leaseUntil" = NULL,
        "queuedAt" = CASE WHEN "unreadTurns" > loses THEN "queuedAt" END,
        "unscoredTurns" = ARRAY(SELECT turn FROM unnest("unscoredTurns") turn WHERE turn < keeps)
      FROM cut WHERE "conversationId" = ANY(${ids}::text[]) AND "conversationId" = id
    )
    UPDATE "Conversation" c SET "turnCount" = keeps, lanes = lanes[1:keeps], bytes = greatest(0, c.bytes - lost.bytes)
    FROM cut JOIN (SELECT id, sum(bytes) AS bytes FROM turns GROUP BY id) lost USING (id)
    WHERE c.id = ANY(${ids}::text[]) AND c.id = cut.id`;
  await shortenResults(tx, ids);
}

/** The turns that stay keep their scores. Their summary and their flags' rows are made anew. */
async function shortenResults(tx: Transaction, ids: string[]): Promise<void> {
  const overlong = await tx.$queryRaw<{ runId: string; id: string; turns: unknown }[]>`
    SELECT "runId", c.id, turns FROM "Conversation" c JOIN "Result" ON "conversationId" = c.id
    WHERE c.id = ANY(${ids}::text[]) AND "conversationId" = ANY(${ids}::text[]) AND jsonb_array_length(turns) > "turnCount"`;
  if (overlong.length === 0) return;
  const conversations = await loadConversations(ids, undefined, tx);
  const rows = storableJson(
    overlong.flatMap(({ runId, id, turns: stored }) => {
      const conversation = conversations.get(id);
      if (!conversation) return [];
      const turns = (readJson("Result.turns", stored) ?? []).slice(0, conversation.turns.length);
      const { flags, ...summary } = summariseResults(conversation, turns);
      const lanes = lanesOf(conversation);
      return {
        ...summary,
        runId,
        id,
        turns,
        flaggedLabels: [...new Set(flags.map((flag) => flag.label))].sort(),
        flags: flags.map((flag) => ({ ...flag, agent: lanes[flag.turn] })),
      };
    }),
  );
  await tx.$executeRaw`
    DELETE FROM "Flag" f USING unnest(${overlong.map(({ runId }) => runId)}::text[], ${overlong.map(({ id }) => id)}::text[]) row(run, id)
    WHERE f."runId" = ANY(${[...new Set(overlong.map(({ runId }) => runId))]}::text[]) AND f."conversationId" = ANY(${ids}::text[])
      AND f."runId" = row.run AND f."conversationId" = row.id`;
  await tx.$executeRaw`
    WITH stored AS (
      UPDATE "Result" r SET state = row.state, reason = row.reason, turns = row.turns, panel = row.panel,
        "unscoredTurns" = row."unscoredTurns", "flaggedLabels" = row."flaggedLabels",
        "flagCount" = json_array_length(row.flags), "firstFlag" = (row.flags -> 0 ->> 'turn')::int
      FROM json_to_recordset(${rows}::json) AS row("runId" text, id text, state "ResultState", reason text, turns jsonb,
        panel jsonb, "unscoredTurns" int[], "flaggedLabels" text[], flags json)
      WHERE r."conversationId" = ANY(${ids}::text[]) AND r."runId" = row."runId" AND r."conversationId" = row.id
      RETURNING row."runId", row.id, row.flags)
    INSERT INTO "Flag" ("runId", "conversationId", turn, label, score, agent)
    SELECT "runId", id, flag.* FROM stored, json_to_recordset(flags) AS flag(turn int, label text, score float8, agent int)`;
}
