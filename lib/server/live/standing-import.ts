import { db, type Transaction } from "../db/client";
import { readJson } from "../db/stored";
import { liveImportId } from "../query/live-import";

/** When a live turn was last stored, or null if none has been. One that was sent again does not count. */
export async function lastTurnAt(datasetId: string, tx: Transaction = db()): Promise<Date | null> {
  const row = await tx.import.findUnique({ where: { id: liveImportId(datasetId) }, select: { lastTurnAt: true } });
  return row?.lastTurnAt ?? null;
}

/** Counts what is about to be stored, making the import if need be. Gives its tags. */
export async function countArrivals(
  tx: Transaction,
  datasetId: string,
  { added, turns, labelled }: { added: number; turns: number; labelled: boolean },
) {
  const [{ tags }] = await tx.$queryRaw<[{ tags: unknown }]>`
    INSERT INTO "Import" AS i (id, "datasetId", filename, state, added, turns, labelled, "lastTurnAt")
    VALUES (${liveImportId(datasetId)}, ${datasetId}, 'Live turns', 'done', ${added}, ${turns}, ${labelled}, now())
    ON CONFLICT (id) DO UPDATE SET added = i.added + excluded.added, turns = i.turns + excluded.turns,
      labelled = i.labelled OR excluded.labelled, "lastTurnAt" = now()
    RETURNING tags`;
  return readJson("Import.tags", tags);
}
