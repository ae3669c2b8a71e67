import { setTimeout as sleep } from "node:timers/promises";
import type { z } from "zod";
import type { undoSchema } from "@/lib/api/routes/imports";
import type { Actor } from "../access/actor";
import { recordDeletion } from "../activity/record";
import { db, type Transaction } from "../db/client";
import { ServiceError } from "../errors";
import { lockDataset } from "../query/dataset";
import { ACTIVE_STATES } from "../query/import-states";
import { removeRejectedExamples } from "../query/saved-examples";
import { countVerdicts, findImport, isAudited, nameImport, requireReplaceable } from "./find";
import { heldBy, heldOnlyBy, lossesWithout } from "./holding";
import { undoSome } from "./undo-steps";

/** What `undoImport` would do now. */
export async function previewUndo(actor: Actor, datasetId: string, id: string) {
  await findImport(actor, datasetId, id);
  return db().$transaction(
    async (tx) => {
      const held = await tx.conversation.count({ where: { datasetId, ...heldBy(id) } });
      const deleted = await tx.conversation.count({ where: heldOnlyBy(id) });
      const [{ shortened }] = await tx.$queryRaw<[{ shortened: number }]>`
        SELECT count(*)::int AS shortened FROM ${lossesWithout(id)} WHERE keeps > 0`;
      return {
        deleted,
        kept: held - deleted,
        shortened,
        verdicts: await countVerdicts(tx, id),
        audited: await isAudited(tx, id),
      };
    },
    { isolationLevel: "RepeatableRead" },
  );
}

/** Deletes an import, and the conversations and turns that no other import holds, in short steps. The worker finishes it after a crash. */
export async function undoImport(
  actor: Actor,
  datasetId: string,
  id: string,
  { withVerdicts }: z.infer<typeof undoSchema>,
): Promise<void> {
  const file = await nameImport(actor, datasetId, id);
  if ((await db().experiment.count({ where: { id } })) > 0)
    throw new ServiceError(
      "conflict",
      "An experiment played these conversations. Delete the experiment to remove them.",
    );
  if (withVerdicts) await removeRejectedExamples(datasetId);
  let hasMore = await step(datasetId, id, async (tx) => {
    await requireReplaceable(tx, id, withVerdicts);
    const begun = tx.import.updateMany({ where: { id, undoingAt: null }, data: { undoingAt: new Date() } });
    await recordDeletion(actor, tx, "import.deleted", file, begun);
  });
  while (hasMore) {
    const started = performance.now();
    hasMore = await step(datasetId, id);
    // Others get at least half of the embedded database's time.
    if (hasMore) await sleep(performance.now() - started);
  }
}

/** Says whether more is left. */
function step(datasetId: string, id: string, first?: (tx: Transaction) => Promise<void>): Promise<boolean> {
  return db().$transaction(async (tx) => {
    if (!(await lockDataset(tx, datasetId))) return false;
    await first?.(tx);
    // A file that is still being read must add no more.
    await tx.$executeRaw`
      UPDATE "Import" SET "undoingAt" = now(), "leaseId" = NULL, untraced = FALSE,
        state = CASE WHEN state::text = ANY(${ACTIVE_STATES}) THEN 'cancelled' ELSE state END
      WHERE id = ${id}`;
    return undoSome(tx, datasetId, id);
  });
}
