import { nextToDelete } from "../conversations/next-to-delete";
import { db, sql, type Transaction } from "../db/client";
import { deleteSome } from "../db/delete-some";
import { BIN } from "../query/dataset";

/** Removes a few rows of a deleted dataset. It needs no lease: a batch is one transaction. */
export async function purgeNextDataset(): Promise<boolean> {
  const due = await db().dataset.findFirst({ where: { workspaceId: BIN }, select: { id: true } });
  if (!due) return false;
  return db().$transaction(async (tx) => {
    const held = await tx.$executeRaw`SELECT FROM "Dataset" WHERE id = ${due.id} FOR UPDATE SKIP LOCKED`;
    if (held) await purgeSome(tx, due.id);
    return held > 0;
  });
}

/** The caller has locked the dataset. Its own row goes with the last batch. */
export async function purgeSome(tx: Transaction, id: string): Promise<void> {
  const isOwn = sql`"datasetId" = ${id}`;
  if (await deleteSome(tx, "Trace", isOwn)) return;
  const { ids, areLast } = await nextToDelete(tx, sql`SELECT id FROM "Conversation" WHERE ${isOwn} ORDER BY position`);
  await tx.$executeRaw`DELETE FROM "Conversation" WHERE id = ANY(${ids}::text[])`;
  if (!areLast) return;
  if (await deleteSome(tx, "ImportChunk", sql`"importId" = ANY(ARRAY(SELECT id FROM "Import" WHERE ${isOwn}))`)) return;
  if (await deleteSome(tx, "JudgeReply", isOwn)) return;
  await tx.dataset.deleteMany({ where: { id } });
}
