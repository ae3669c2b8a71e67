import type { z } from "zod";
import type { undoSchema } from "@/lib/api/routes/imports";
import type { Actor } from "../access/actor";
import { recordDeletion } from "../activity/record";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { lockDataset } from "../query/dataset";
import { removeRejectedExamples } from "../query/saved-examples";
import { countVerdicts, findImport, isAudited, nameImport, requireReplaceable } from "./find";
import { heldBy, heldOnlyBy, lossesWithout, recount, release } from "./holding";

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

/** Deletes an import, and the conversations and turns that no other import holds. */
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
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    await requireReplaceable(tx, id, withVerdicts);
    await release(tx, id);
    // Spans that are still kept would bring live conversations back.
    const isLive = { imports: { some: { id, lastTurnAt: { not: null } } } };
    await tx.traceFeed.deleteMany({ where: { id: datasetId, dataset: isLive } });
    await recordDeletion(actor, tx, "import.deleted", file, tx.import.deleteMany({ where: { id } }));
    await recount(tx, datasetId);
  });
}
