import type { z } from "zod";
import type { datasetEditSchema } from "@/lib/api/routes/datasets";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { findDataset, findScope } from "../query/dataset";

/** Renames a dataset, chooses the run that it shows, or sets how many days it keeps or whether it masks. */
export async function editDataset(
  actor: Actor,
  id: string,
  { name, runId, keepDays, mask }: z.infer<typeof datasetEditSchema>,
): Promise<void> {
  await findDataset(actor, id, "editor");
  await findScope(actor, id, runId);
  const retention = keepDays === undefined ? {} : { keepDays, keepSince: new Date(), sweptAt: null };
  await db().dataset.update({ where: { id }, data: { name, mask, currentRunId: runId || undefined, ...retention } });
}
