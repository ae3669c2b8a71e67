import { db, type Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { ServiceError } from "../errors";
import { liveImportId } from "../query/live-import";

const UNDO_RETRY_SECONDS = 5;

/** When a live turn was last stored, or null if none has been. One that was sent again does not count. */
export async function lastTurnAt(datasetId: string, tx: Transaction = db()): Promise<Date | null> {
  const row = await tx.import.findUnique({ where: { id: liveImportId(datasetId) }, select: { lastTurnAt: true } });
  return row?.lastTurnAt ?? null;
}

/** What came now would be acknowledged, and then deleted with the rest. The caller has locked the dataset. */
export async function refuseWhileUndoing(tx: Transaction, datasetId: string): Promise<void> {
  if ((await tx.import.count({ where: { id: liveImportId(datasetId), undoingAt: { not: null } } })) === 0) return;
  const message = "This dataset's live turns are being deleted. Send these again later.";
  throw new ServiceError("unavailable", message, UNDO_RETRY_SECONDS);
}

/** Counts what is about to be stored, making the import if need be. Gives its tags. */
export async function countArrivals(
  tx: Transaction,
  datasetId: string,
  { added, turns, labelled }: { added: number; turns: number; labelled: boolean },
) {
  await refuseWhileUndoing(tx, datasetId);
  const [{ tags }] = await tx.$queryRaw<[{ tags: unknown }]>`
    INSERT INTO "Import" AS i (id, "datasetId", filename, state, added, turns, labelled, "lastTurnAt")
    VALUES (${liveImportId(datasetId)}, ${datasetId}, 'Live turns', 'done', ${added}, ${turns}, ${labelled}, now())
    ON CONFLICT (id) DO UPDATE SET added = i.added + excluded.added, turns = i.turns + excluded.turns,
      labelled = i.labelled OR excluded.labelled, "lastTurnAt" = now()
    RETURNING tags`;
  return readJson("Import.tags", tags);
}
