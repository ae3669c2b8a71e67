import { setImmediate as yieldToRenewals } from "node:timers/promises";
import { readConversations } from "@/lib/import/conversations/read";
import { UnreadableFileError } from "@/lib/import/errors";
import { fingerprint } from "@/lib/transcript/fingerprint";
import { db, sql } from "../db/client";
import type { Import } from "../db/generated/client";
import { readJson } from "../db/stored";
import { type Claim, runTask } from "../jobs/task";
import { lockDataset } from "../query/dataset";
import { ACTIVE_STATES } from "../query/import-states";
import { readChunks } from "./chunks";
import { hold, idsHeldBy } from "./holding";
import { retag } from "./retag";

const TRACED = { untraced: false, attempts: 0, leaseId: null, leaseUntil: null };

/** Earlier releases only counted an import's repeats. This finds out from its kept file which they were. */
export function traceNextImport(signal?: AbortSignal): Promise<boolean> {
  return runTask(
    {
      table: "Import",
      due: sql`untraced AND state::text <> ALL(${ACTIVE_STATES})`,
      order: sql`"createdAt"`,
      work: traceImport,
      giveUp: async ({ ids: [id], leaseId }) => {
        await db().import.updateMany({ where: { id, leaseId }, data: TRACED });
      },
    },
    signal,
  );
}

async function traceImport({ ids: [id], leaseId, shouldStop }: Claim): Promise<void> {
  const file = await db().import.findUnique({ where: { id } });
  if (!file) return;
  const { datasetId } = file;
  const fingerprints = await storedFingerprints(file, shouldStop);
  if (shouldStop()) return;
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    const [held] = await tx.import.updateManyAndReturn({ where: { id, leaseId }, data: TRACED });
    if (!held) return;
    // Other tags may have made two of a conversation by now, and either will do.
    const unheld = sql`
      SELECT min(id) FROM "Conversation" WHERE "datasetId" = ${datasetId} AND fingerprint = ANY(${fingerprints}::text[])
      GROUP BY fingerprint HAVING NOT bool_or(id IN (SELECT unnest(${idsHeldBy(id)})))`;
    await hold(tx, id, sql`c.id = ANY(ARRAY(${unheld}))`);
    await retag(tx, datasetId, id, readJson("Import.tags", held.tags));
  });
}

/** Of the part of the file that was imported. There are none without a kept copy. */
async function storedFingerprints(file: Import, shouldStop: () => boolean): Promise<string[]> {
  const mapping = readJson("Import.mapping", file.mapping) ?? undefined;
  const events = readConversations(readChunks(file.id), { filename: file.readAs ?? file.filename, mapping });
  const fingerprints: string[] = [];
  let seen = 0;
  try {
    for await (const event of events) {
      if (event.type === "remark") continue;
      if (seen++ >= file.eventsStored || shouldStop()) break;
      if (event.type === "conversation") fingerprints.push(fingerprint(event.conversation));
      await yieldToRenewals();
    }
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
  }
  return fingerprints;
}
