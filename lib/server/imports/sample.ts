import { previewLog } from "@/lib/import/conversations/preview";
import { peekBytes } from "@/lib/import/files/peek";
import { PREVIEW_BYTES, PREVIEW_ZIP_BYTES } from "@/lib/import/limits";
import type { Mapping } from "@/lib/import/mapping";
import type { Masker } from "@/lib/mask/masker";
import { readChunks } from "./chunks";

/** A file whose start can be previewed in several ways. */
export interface Sample {
  filename: string;
  bytes(): AsyncIterable<Uint8Array>;
}

export function keptSample(importId: string, filename: string, key?: Buffer): Sample {
  return { filename, bytes: () => readChunks(importId, key) };
}

/** Holds the start of a request's body, which can be read only once. */
export async function sentSample(bytes: AsyncIterable<Uint8Array>, filename: string): Promise<Sample> {
  const { start, whole } = await peekBytes(bytes);
  const held: Uint8Array[] = [];
  let room = start.startsWith("PK\x03\x04") ? PREVIEW_ZIP_BYTES : PREVIEW_BYTES;
  for await (const chunk of whole) {
    held.push(chunk);
    room -= chunk.length;
    if (room < 0) break;
  }
  return {
    filename,
    async *bytes() {
      yield* held;
    },
  };
}

export function previewSample({ filename, bytes }: Sample, mapping?: Mapping, masker?: Masker) {
  return previewLog(bytes(), filename, mapping, masker);
}
