import { promisify } from "node:util";
import { deflateRaw, inflateRaw } from "node:zlib";
import { db } from "../db/client";

// Bytes cross the wire as hex, so deflating them first saves more time than it takes.

/** Stores the next part of an upload, which is now `size` long. Says whether the upload was still open. */
export async function appendChunk(importId: string, position: number, bytes: Buffer, size: number): Promise<boolean> {
  const data = await promisify(deflateRaw)(bytes, { level: 1 });
  const stored = await db().$executeRaw`
    WITH open AS (UPDATE "Import" SET bytes = ${size} WHERE id = ${importId} AND state = 'uploading' RETURNING id)
    INSERT INTO "ImportChunk" ("importId", position, data) SELECT id, ${position}::int, ${data}::bytea FROM open`;
  return stored > 0;
}

export async function* readChunks(importId: string): AsyncGenerator<Buffer> {
  for (let position = 0; ; position++) {
    const chunk = await db().importChunk.findUnique({ where: { importId_position: { importId, position } } });
    if (!chunk) return;
    yield promisify(inflateRaw)(chunk.data);
  }
}
