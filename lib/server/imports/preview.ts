import { randomBytes } from "node:crypto";
import { type Mapping, unlessEmpty } from "@/lib/import/mapping";
import { Masker } from "@/lib/mask/masker";
import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import { requireNothingHidden } from "../query/visibility";
import { countVerdicts, findImport, requireKeptFile } from "./find";
import { recallMapping } from "./remembered";
import { keptSample, previewSample, sentSample } from "./sample";
import type { Upload } from "./upload";

/** Reads the start of a file as an upload would, and stores nothing. */
export async function previewUpload(actor: Actor, { filename, bytes, mapping, mask, useRemembered = true }: Upload) {
  requireRole(actor, "editor");
  const sample = await sentSample(bytes, filename);
  const remembered = !mapping && useRemembered ? await recallMapping(actor.workspaceId, sample) : undefined;
  const masker = mask ? new Masker(randomBytes(32)) : undefined;
  return {
    ...(await previewSample(sample, mapping ?? remembered, masker)),
    remembered: remembered ?? null,
    verdicts: 0,
  };
}

/** What an import's kept file would give with another mapping. */
export async function previewImport(actor: Actor, datasetId: string, id: string, mapping: Mapping) {
  const { filename } = await findImport(actor, datasetId, id);
  await requireKeptFile(db(), id);
  // The file holds the metadata that a blind reading hides, and any of it could be chosen as the text.
  await requireNothingHidden(actor, [datasetId]);
  const preview = await previewSample(keptSample(id, filename), unlessEmpty(mapping));
  return { ...preview, remembered: null, verdicts: await countVerdicts(db(), id) };
}
