import type { z } from "zod";
import type { tagsSchema } from "@/lib/api/routes/imports";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import type { Actor } from "../access/actor";
import { recordDeletion } from "../activity/record";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { notFound, ServiceError } from "../errors";
import { lockDataset } from "../query/dataset";
import { removeRejectedExamples } from "../query/saved-examples";
import { findImport, nameImport, requireEnded } from "./find";
import { heldBy } from "./holding";
import { retag } from "./retag";

export async function tagImport(
  actor: Actor,
  datasetId: string,
  id: string,
  { tags }: z.infer<typeof tagsSchema>,
): Promise<void> {
  const before = readJson("Import.tags", (await findImport(actor, datasetId, id)).tags);
  const changed = Object.keys({ ...before, ...tags })
    .filter((key) => before[key] !== tags[key])
    .map((key) => METADATA_PREFIX + key);
  const audits = await db().audit.findMany({ where: { items: { some: { conversation: heldBy(id) } } } });
  const drawnBy = audits.flatMap(({ groupBy, filters }) => [
    groupBy,
    ...Object.keys(readJson("Audit.filters", filters)),
  ]);
  if (changed.some((key) => drawnBy.includes(key))) {
    throw new ServiceError("conflict", "An audit was drawn by this tag, so it cannot change. Use another key.");
  }
  // New tags can join two conversations, and a report would lose sight of the verdicts on the one that goes.
  await removeRejectedExamples(datasetId);
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    const { count } = await tx.import.updateMany({ where: { id }, data: { tags } });
    if (count === 0) throw notFound("import");
    await retag(tx, datasetId, id, tags);
  });
}

/** Takes an import's warnings, or its failure, off the top of the dataset's page. They stay with it. */
export async function acceptImport(actor: Actor, datasetId: string, id: string): Promise<void> {
  await findImport(actor, datasetId, id);
  await db().import.updateMany({ where: { id }, data: { accepted: true } });
}

/** Frees the space that the uploaded file takes. Its conversations stay. */
export async function deleteKeptFile(actor: Actor, datasetId: string, id: string): Promise<void> {
  const file = await nameImport(actor, datasetId, id);
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    await requireEnded(tx, id);
    await recordDeletion(actor, tx, "file.deleted", file, tx.importChunk.deleteMany({ where: { importId: id } }));
  });
}
