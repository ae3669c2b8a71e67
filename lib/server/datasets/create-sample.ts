import { createReadStream } from "node:fs";
import { packageFile } from "@/lib/package-root";
import { SAMPLE_FILENAME } from "@/lib/sample";
import type { Actor } from "../access/actor";
import { uploadFile } from "../imports/upload";
import { createDataset } from "./create";

export async function createSampleDataset(actor: Actor) {
  const dataset = await createDataset(actor, { name: "Sample conversations", isSample: true });
  const bytes = createReadStream(/* turbopackIgnore: true */ packageFile("samples", "conversations.jsonl"));
  await uploadFile(actor, dataset.id, { filename: SAMPLE_FILENAME, bytes });
  return dataset;
}
