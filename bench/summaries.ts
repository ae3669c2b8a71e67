import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@/lib/server/db/connection";

/** Until the worker has stored what a dataset's page opens with, and has nothing more to do for it. */
export async function waitForSummaries(databaseUrl: string, datasetId: string): Promise<void> {
  const client = await connect(databaseUrl);
  const done = `SELECT FROM "Summarising" WHERE id = $1 AND "dueAt" IS NULL AND NOT EXISTS (SELECT FROM "Tally" WHERE NOT "isFolded")`;
  try {
    while ((await client.query(done, [datasetId])).rows.length === 0) await sleep(100);
  } finally {
    await client.end();
  }
}
