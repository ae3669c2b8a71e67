import type { z } from "zod";
import type { rereadSchema } from "@/lib/api/routes/imports";
import { unlessEmpty } from "@/lib/import/mapping";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import type { Stored } from "../db/stored";
import { MADE_PROGRESS } from "../jobs/task";
import { lockDataset } from "../query/dataset";
import { findImport, requireEnded, requireKeptFile, requireReplaceable } from "./find";

/** Asks a worker to read an import's kept file with another mapping. `afterRereading` does the rest. */
export async function rereadImport(
  actor: Actor,
  datasetId: string,
  id: string,
  { mapping, remember, withVerdicts }: z.infer<typeof rereadSchema>,
) {
  await findImport(actor, datasetId, id);
  return db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    const stateBefore = await requireEnded(tx, id);
    await requireKeptFile(tx, id);
    await requireReplaceable(tx, id, withVerdicts);
    const reread: Stored<"Import.reread"> = { mapping: unlessEmpty(mapping), remember, withVerdicts, stateBefore };
    return tx.import.update({
      where: { id },
      data: { state: "queued", reread, rereadError: null, bytesRead: 0, ...MADE_PROGRESS },
      select: { id: true, state: true },
    });
  });
}
