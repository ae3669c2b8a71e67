import { promisify } from "node:util";
import { deflateRaw, inflateRaw } from "node:zlib";
import { range } from "d3-array";
import { pMapIterable, pMapSkip } from "p-map";
import { db } from "../db/client";
import { decrypt, encrypt } from "../secrets/cipher";

export const CHUNK_BYTES = 1 << 20;
const READ_AHEAD = 3;
/** By default zlib comes back from its thread every 16 kB. */
const ZLIB = { level: 1, chunkSize: CHUNK_BYTES / 2 };

// Bytes cross the wire as hex, so deflating them first saves more time than it takes.

/** Stores the next part of an upload, which is now `size` long. Says whether the upload was still open. */
export async function appendChunk(
  importId: string,
  position: number,
  bytes: Buffer,
  size: number,
  key?: Buffer,
): Promise<boolean> {
  const deflated = await promisify(deflateRaw)(bytes, ZLIB);
  const data = key ? encrypt(key, deflated) : deflated;
  const stored = await db().$executeRaw`
    WITH open AS (UPDATE "Import" SET bytes = ${size} WHERE id = ${importId} AND state = 'uploading' RETURNING id)
    INSERT INTO "ImportChunk" ("importId", position, data) SELECT id, ${position}::int, ${data}::bytea FROM open`;
  return stored > 0;
}

/** Reads ahead, since on the embedded database a read waits for the batch that is being stored. */
export async function* readChunks(importId: string, key?: Buffer): AsyncGenerator<Buffer> {
  const positions = range(await db().importChunk.count({ where: { importId } }));
  yield* pMapIterable(
    positions,
    async (position) => {
      const chunk = await db().importChunk.findUnique({ where: { importId_position: { importId, position } } });
      // Undoing an import removes its chunks.
      return chunk ? promisify(inflateRaw)(key ? decrypt(key, chunk.data) : chunk.data, ZLIB) : pMapSkip;
    },
    { concurrency: READ_AHEAD },
  );
}
