import { createHash, randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { packageFile } from "@/lib/package-root";
import { db, sql } from "../../db/client";

/** Labels and splits come from the address, so there is no end to the keys. */
const MOST_KEPT = 100;

/** Only the code that made a summary reads it, so its shape needs no schema. Unbuilt code shares with no other process. */
const CODE = `${buildDigest() ?? randomUUID()} node ${Number.parseInt(process.versions.node, 10)}`;

function buildDigest(): string | undefined {
  const path = packageFile("dist", "sources.sha256");
  return process.env.NODE_ENV === "production" && existsSync(path) ? readFileSync(path, "utf8") : undefined;
}

export interface Place {
  datasetId: string;
  key: string;
  /** A summary made under other values of these two is never shown, even while the next is being made. */
  removals: number;
  verdicts: string;
}

const digestOf = (key: string) => createHash("sha256").update(key).digest("base64url");

const removalsOf = (datasetId: string) =>
  sql`(SELECT coalesce(sum(count), 0) FROM "Tally" WHERE "ownerId" = ${datasetId} AND kind = 'removals')`;

export async function loadSummary<Summary>({ key, ...place }: Place) {
  const row = await db().summary.findFirst({
    where: { ...place, key: digestOf(key), code: CODE },
    select: { data: true, stamp: true },
  });
  return row ? { summary: deserialize(row.data) as Summary, stamp: row.stamp } : undefined;
}

/** Does nothing if the dataset has lost text since, or is locked: a page does not wait for a writer. */
export async function saveSummary({ datasetId, key, removals, verdicts }: Place, stamp: string, summary: unknown) {
  await db().$executeRaw`
    INSERT INTO "Summary" ("datasetId", key, code, stamp, removals, verdicts, data)
    SELECT id, ${digestOf(key)}, ${CODE}, ${stamp}, ${removals}::int, ${verdicts}, ${serialize(summary)}::bytea
    FROM (SELECT id FROM "Dataset" WHERE id = ${datasetId} FOR KEY SHARE SKIP LOCKED) dataset
    WHERE ${removalsOf(datasetId)} = ${removals}::int
    ON CONFLICT ("datasetId", key) DO UPDATE SET code = excluded.code, stamp = excluded.stamp,
      removals = excluded.removals, verdicts = excluded.verdicts, data = excluded.data, "madeAt" = now()`;
  await db().$executeRaw`
    DELETE FROM "Summary" WHERE "datasetId" = ${datasetId} AND key IN (
      SELECT key FROM "Summary" WHERE "datasetId" = ${datasetId} ORDER BY "madeAt" DESC OFFSET ${MOST_KEPT})`;
}

/** Those of other code, and any that was saved while a deletion, whose trigger could not see it, was under way. */
export async function dropUnusableSummaries(datasetId: string): Promise<void> {
  await db().$executeRaw`
    DELETE FROM "Summary" WHERE "datasetId" = ${datasetId} AND (code <> ${CODE} OR removals <> ${removalsOf(datasetId)})`;
}

/** Asks for the summaries of every dataset that has none from this code, as after an upgrade. */
export async function askForMissingSummaries(): Promise<void> {
  await db().$executeRaw`
    INSERT INTO "Summarising" (id, "dueAt")
    SELECT id, now() FROM "Dataset" d WHERE NOT EXISTS (SELECT FROM "Summary" WHERE "datasetId" = d.id AND code = ${CODE})
    ORDER BY id ON CONFLICT (id) DO UPDATE SET "dueAt" = excluded."dueAt"`;
}
