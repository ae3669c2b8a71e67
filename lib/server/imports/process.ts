import { masked } from "@/lib/import/conversations/masked";
import { readConversations } from "@/lib/import/conversations/read";
import { UnreadableFileError } from "@/lib/import/errors";
import { MAX_FILE_BYTES } from "@/lib/import/limits";
import { storable } from "@/lib/storable";
import { db, sql } from "../db/client";
import { readJson } from "../db/stored";
import { isServiceError } from "../errors";
import { type Claim, MAX_ATTEMPTS, runTask } from "../jobs/task";
import type { Masking } from "../secrets/masking";
import { type ClaimedImport, inBatches, storeBatch } from "./batches";
import { readChunks } from "./chunks";
import { endImport } from "./end";
import { maskingOrWait } from "./mask";
import { afterRereading } from "./replace";

/** Imports one waiting file, from where its last worker stopped. */
export function importNextFile(signal?: AbortSignal, mostBytes = MAX_FILE_BYTES): Promise<boolean> {
  return runTask(
    {
      table: "Import",
      due: sql`state IN ('queued', 'importing') AND bytes <= ${mostBytes}::bigint`,
      order: sql`"createdAt"`,
      work: importFile,
      giveUp: ({ ids: [id], leaseId }) =>
        endImport(
          { id, leaseId },
          "failed",
          `The import broke off ${MAX_ATTEMPTS} times at one place. The server log says why.`,
        ),
    },
    signal,
  );
}

async function importFile({ ids: [id], leaseId, shouldStop }: Claim): Promise<void> {
  const [claimed] = await db().$queryRaw<ClaimedImport[]>`
    UPDATE "Import" SET state = 'importing', "readAs" = coalesce("readAs", (
      SELECT coalesce("readAs", filename) FROM "Import" first
      WHERE first."datasetId" = "Import"."datasetId" AND first.digest = "Import".digest
      ORDER BY "createdAt", id LIMIT 1), filename)
    WHERE id = ${id} AND "leaseId" = ${leaseId}
    RETURNING id, "datasetId", "leaseId", "eventsStored", mapping, reread, "readAs" AS filename`;
  if (!claimed) return;
  const masking = await maskingOrWait(id, leaseId);
  if (masking === "wait") return;
  try {
    const file = await afterRereading(claimed, shouldStop);
    if (file && (await storeEvents(file, shouldStop, masking))) await endImport({ id, leaseId }, "done");
  } catch (error) {
    // An error that is not the file's own may pass, so the file is tried again.
    if (!(error instanceof UnreadableFileError || isServiceError(error))) throw error;
    await endImport({ id, leaseId }, "failed", storable(error.message));
  }
}

/** Says whether it reached the end. The reader is deterministic, so a resumed import skips what is stored. */
async function storeEvents(file: ClaimedImport, shouldStop: () => boolean, masking?: Masking): Promise<boolean> {
  let bytesRead = 0;
  async function* bytes() {
    for await (const chunk of readChunks(file.id, masking?.uploadKey)) {
      bytesRead += chunk.length;
      yield chunk;
    }
  }
  const events = readConversations(bytes(), {
    filename: file.filename,
    mapping: readJson("Import.mapping", file.mapping) ?? undefined,
  });
  const batches = inBatches(masked(events, masking?.masker), file.eventsStored);
  try {
    let next = await batches.next();
    while (!next.done) {
      if (shouldStop()) return false;
      // The next batch is read while the database stores this one. An error in reading it waits for that to end.
      const stored = storeBatch(file, next.value, bytesRead);
      const following = batches.next();
      await Promise.allSettled([stored, following]);
      if (!(await stored)) return false;
      next = await following;
    }
    return true;
  } finally {
    // Closes any scratch files that the reader holds.
    await batches.return(undefined);
  }
}
