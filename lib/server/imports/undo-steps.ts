import { nextToDelete } from "../conversations/next-to-delete";
import { db, sql, type Transaction } from "../db/client";
import { deleteSome } from "../db/delete-some";
import { lockDataset } from "../query/dataset";
import { recount, release } from "./holding";

/** The request that began an undo marks each step. After this long without one, it is taken to have died. */
const SILENCE = sql`interval '15 seconds'`;

/** Goes on with an undo that a crash cut short. It needs no lease: a step is one transaction. */
export async function continueNextUndo(): Promise<boolean> {
  const [due] = await db().$queryRaw<{ id: string; datasetId: string }[]>`
    SELECT id, "datasetId" FROM "Import" WHERE "undoingAt" < now() - ${SILENCE} LIMIT 1`;
  if (!due) return false;
  return db().$transaction(async (tx) => {
    if (!(await lockDataset(tx, due.datasetId))) return false;
    await undoSome(tx, due.datasetId, due.id);
    return true;
  });
}

/** Lets go of a few conversations, and with the last deletes the import. Says whether more is left. The caller has locked the dataset. */
export async function undoSome(tx: Transaction, datasetId: string, id: string): Promise<boolean> {
  const file = await tx.import.findUnique({ where: { id }, select: { lastTurnAt: true } });
  if (!file) return false;
  // Spans that are still kept would bring live conversations back.
  const isLive = file.lastTurnAt !== null;
  if (isLive && (await deleteSome(tx, "Trace", sql`"datasetId" = ${datasetId}`))) return true;
  const { ids, areLast } = await nextToDelete(
    tx,
    sql`SELECT id FROM "Conversation" WHERE "importId" = ${id}
      UNION ALL SELECT "conversationId" FROM "Repeat" WHERE "importId" = ${id}`,
  );
  await release(tx, id, ids);
  if (!areLast || (await deleteSome(tx, "ImportChunk", sql`"importId" = ${id}`))) return true;
  if (isLive) await tx.traceFeed.deleteMany({ where: { id: datasetId } });
  await tx.import.deleteMany({ where: { id } });
  // Only an import that shared conversations can have gained any, and a recount reads the whole dataset.
  const shared = {
    datasetId,
    OR: [
      { duplicates: { not: 0 } },
      { extended: { not: 0 } },
      { repeats: { some: {} } },
      { lastTurnAt: { not: null } },
    ],
  };
  if ((await tx.import.count({ where: shared })) > 0) await recount(tx, datasetId);
  return false;
}
