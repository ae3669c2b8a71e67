import type { z } from "zod";
import type { tagsSchema, undoSchema } from "@/lib/api/routes/imports";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { ServiceError } from "../errors";
import { lockDataset } from "../query/dataset";
import { replaceTags } from "../query/overlay";
import { removeRejectedExamples } from "../query/saved-examples";
import { findImport, requireEnded, requireReplaceable } from "./find";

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
  if (
    await db().audit.findFirst({
      where: { groupBy: { in: changed }, items: { some: { conversation: { importId: id } } } },
    })
  ) {
    throw new ServiceError("conflict", "An audit was drawn by this tag, so it cannot change. Use another key.");
  }
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    await tx.import.update({ where: { id }, data: { tags } });
    await replaceTags(tx, id, tags);
  });
}

/** Deletes an import and the conversations that it added. */
export async function undoImport(
  actor: Actor,
  datasetId: string,
  id: string,
  { withVerdicts }: z.infer<typeof undoSchema>,
): Promise<void> {
  await findImport(actor, datasetId, id);
  if (withVerdicts) await removeRejectedExamples(datasetId);
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    await requireReplaceable(tx, id, withVerdicts);
    await tx.import.deleteMany({ where: { id } });
  });
}

/** Records that an import was read correctly, whatever its warnings say. They stay with it. */
export async function acceptImport(actor: Actor, datasetId: string, id: string): Promise<void> {
  await findImport(actor, datasetId, id);
  await db().import.updateMany({ where: { id }, data: { accepted: true } });
}

/** Frees the space that the uploaded file takes. Its conversations stay. */
export async function deleteKeptFile(actor: Actor, datasetId: string, id: string): Promise<void> {
  await findImport(actor, datasetId, id);
  await db().$transaction(async (tx) => {
    await lockDataset(tx, datasetId);
    await requireEnded(tx, id);
    await tx.importChunk.deleteMany({ where: { importId: id } });
  });
}
