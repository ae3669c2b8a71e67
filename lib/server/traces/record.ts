import { storableJson } from "@/lib/storable";
import { sql, type Transaction } from "../db/client";
import type { Look } from "./look";
import { expiryOf, nextLook } from "./schedule";

/** Notes what became of each trace. One that has gained items since it was loaded goes on waiting. */
export async function recordLooks(tx: Transaction, datasetId: string, looks: Look[]): Promise<void> {
  const isRead = sql`look.until IS NULL`;
  const hasGrown = sql`t.items > look.items`;
  await tx.$executeRaw`
    UPDATE "Trace" t SET "lookedAt" = now(), lacks = look.lacks, problem = look.problem,
      "itemsRead" = CASE WHEN ${isRead} THEN look.items ELSE t."itemsRead" END,
      conversations = CASE WHEN ${isRead} THEN look.conversations ELSE t.conversations END,
      threads = CASE WHEN ${isRead} THEN look.threads ELSE t.threads END,
      "waitingSince" = CASE WHEN NOT ${isRead} THEN t."waitingSince" WHEN ${hasGrown} THEN t."arrivedAt" END,
      "dueAt" = CASE WHEN ${hasGrown} THEN ${nextLook(sql`now()`)}
        ELSE coalesce(look.until, ${expiryOf(sql`t."arrivedAt"`, true)}) END
    FROM json_to_recordset(${storableJson(looks)}::json)
      AS look(id text, items int, lacks text, until timestamptz, problem text, conversations text[], threads text[])
    WHERE t."datasetId" = ${datasetId} AND t.id = ANY(${looks.map(({ id }) => id)}::text[]) AND t.id = look.id`;
  const parted = looks.flatMap(({ until, threads }) => (!until && threads.length > 1 ? threads : []));
  if (parted.length === 0) return;
  // These went by their session's name, before their own was known to share a trace with another.
  await tx.$executeRaw`
    UPDATE "Trace" SET "waitingSince" = coalesce("waitingSince", "arrivedAt"), "dueAt" = now()
    WHERE "datasetId" = ${datasetId} AND threads && ${parted}::text[] AND cardinality(threads) = 1 AND conversations <> threads`;
}
