import { markOf } from "@/lib/otlp/reconcile";
import type { TurnKind } from "@/lib/transcript/conversation";
import { sql, type Transaction } from "../db/client";
import { liveImportId, liveTarget } from "../query/live-import";

/** Starts the key of every turn that came from a span. */
export const SPAN_KEY = "span:";

/** The conversation that turns under a name would be added to. */
export interface Stored {
  id: string;
  name: string;
  marks: string[];
  heading: string | null;
}

export async function findStored(tx: Transaction, datasetId: string, names: string[]): Promise<Map<string, Stored>> {
  const rows = await tx.$queryRaw<(Stored & { turnCount: number })[]>`
    SELECT c.id, asked.name, c."turnCount", coalesce(traced.marks, '{}') AS marks, traced.heading
    FROM unnest(${names}::text[]) AS asked(name)
    JOIN LATERAL ${liveTarget(datasetId, sql`asked.name`)} c ON TRUE
    LEFT JOIN LATERAL (SELECT marks, heading FROM "TracedConversation" WHERE "conversationId" = c.id LIMIT 1) traced ON TRUE`;
  // A file or another sender has given it turns, which the spans may repeat.
  for (const row of rows) if (row.marks.length !== row.turnCount) row.marks = await marksOfTurns(tx, row.id);
  return new Map(rows.map((row) => [row.name, row]));
}

async function marksOfTurns(tx: Transaction, conversationId: string): Promise<string[]> {
  const turns = await tx.turn.findMany({ where: { conversationId }, orderBy: { index: "asc" } });
  return turns.map(({ speaker, content, kind, time }) =>
    markOf({ speaker, content, kind: (kind ?? undefined) as TurnKind | undefined, time: time?.toISOString() }),
  );
}

/** Deletes those of the conversations that hold nothing but what spans gave, and that nobody has judged or counted. */
export async function deleteIfUntouched(tx: Transaction, datasetId: string, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  // A verdict that is being recorded holds its turn, so after these two none can be missed.
  await tx.$executeRaw`SELECT FROM "Conversation" WHERE id = ANY(${ids}::text[]) FOR UPDATE`;
  await tx.$executeRaw`SELECT FROM "Turn" WHERE "conversationId" = ANY(${ids}::text[]) FOR UPDATE`;
  const importId = liveImportId(datasetId);
  const deleted = await tx.$queryRaw<{ id: string }[]>`
    WITH deleted AS (
      DELETE FROM "Conversation" c WHERE id = ANY(${ids}::text[]) AND "importId" = ${importId}
        AND position > (SELECT "frozenAt" FROM "Dataset" WHERE id = ${datasetId})
        AND NOT EXISTS (SELECT FROM "Verdict" WHERE "conversationId" = c.id)
        AND NOT EXISTS (SELECT FROM "AuditSource" JOIN "Run" run ON run.id = "runId"
          WHERE run."datasetId" = c."datasetId" AND "lastPosition" >= c.position)
        AND NOT EXISTS (SELECT FROM "Repeat" WHERE "conversationId" = c.id)
        AND NOT EXISTS (SELECT FROM "Turn" WHERE "conversationId" = c.id AND NOT starts_with(coalesce(key, ''), ${SPAN_KEY}))
        AND NOT EXISTS (SELECT FROM "Result" JOIN "Judging" USING ("runId") WHERE "conversationId" = c.id AND state = 'classified')
      RETURNING id, "turnCount"
    ), counted AS (
      UPDATE "Import" SET added = added - (SELECT count(*) FROM deleted),
        turns = turns - (SELECT coalesce(sum("turnCount"), 0) FROM deleted) WHERE id = ${importId}
    )
    SELECT id FROM deleted`;
  return new Set(deleted.map(({ id }) => id));
}
