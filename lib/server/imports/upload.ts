import { createHash, type Hash } from "node:crypto";
import { fileSize } from "@/lib/display";
import { MAX_FILE_BYTES } from "@/lib/import/limits";
import type { Mapping } from "@/lib/import/mapping";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { isDiskFull, isServiceError, notFound, ServiceError } from "../errors";
import { newId } from "../ids";
import { type Lease, leaseEnd, whileHolding } from "../jobs/lease";
import { BIN, findDataset } from "../query/dataset";
import { maskingOf } from "../secrets/masking";
import { appendChunk, CHUNK_BYTES } from "./chunks";
import { endImport, UPLOAD_INTERRUPTED } from "./end";
import { maskDetails } from "./mask";
import { recallMapping, rememberMapping } from "./remembered";
import { keptSample } from "./sample";

export interface Upload {
  filename: string;
  bytes: AsyncIterable<Uint8Array>;
  /** The size that the sender announced, if any. */
  expectedBytes?: number;
  mapping?: Mapping;
  /** Whether later files of the same shape are to be read with `mapping`. */
  remember?: boolean;
  /** Whether a file that comes with no mapping takes the one remembered for its shape. It does unless this is false. */
  useRemembered?: boolean;
  tags?: Record<string, string>;
  /** It is masked anyway if its dataset says so. */
  mask?: boolean;
}

/** Streams a file into the database. Once this returns, the file is stored for good. */
export async function uploadFile(actor: Actor, datasetId: string, upload: Upload) {
  const { bytes, expectedBytes, mapping, remember, useRemembered = true } = upload;
  const dataset = await findDataset(actor, datasetId, "editor");
  const masking = upload.mask || dataset.mask ? await maskingOf(dataset) : undefined;
  const { filename, tags } = masking ? maskDetails(masking.masker, upload) : upload;
  requireWithinLimit(expectedBytes ?? 0);
  const [id, leaseId] = [newId(), newId()];
  // The lock waits for a deletion that is under way, and then finds no dataset.
  const begun = await db().$executeRaw`
    INSERT INTO "Import" (id, "datasetId", filename, masked, "leaseId", "leaseUntil")
    SELECT ${id}, id, ${filename}, ${Boolean(masking)}, ${leaseId}, ${leaseEnd} FROM "Dataset"
    WHERE id = ${datasetId} AND "workspaceId" <> ${BIN} FOR KEY SHARE`;
  if (begun === 0) throw notFound("dataset");
  try {
    const lease: Lease = { table: "Import", ids: [id], leaseId };
    // A later copy of the file gets a remembered mapping without naming it, and must have the same digest.
    const hash = createHash("sha256").update(JSON.stringify(remember ? null : (mapping ?? null)));
    const size = await whileHolding(lease, () => storeChunks(id, bytes, hash, masking?.uploadKey));
    if (expectedBytes !== undefined && size !== expectedBytes) {
      throw new ServiceError("invalid", `Only ${size} of ${expectedBytes} bytes arrived. Upload the file again.`);
    }
    const recalled = await whileHolding(lease, async () => {
      const sample = keptSample(id, filename, masking?.uploadKey);
      if (remember && (mapping || !useRemembered)) await rememberMapping(actor.workspaceId, sample, mapping);
      return !mapping && useRemembered ? recallMapping(actor.workspaceId, sample) : undefined;
    });
    const queued = await db().import.updateMany({
      where: { id, state: "uploading" },
      data: {
        state: "queued",
        leaseId: null,
        leaseUntil: null,
        mapping: mapping ?? recalled,
        remembered: Boolean(recalled),
        tags,
        digest: hash.digest("hex"),
      },
    });
    if (queued.count === 0) throw stopped();
    return { id, filename, state: "queued", bytes: size };
  } catch (error) {
    await endImport({ id, state: "uploading" }, "failed", causeOf(error));
    throw error;
  }
}

async function storeChunks(id: string, bytes: AsyncIterable<Uint8Array>, hash: Hash, key?: Buffer): Promise<number> {
  let size = 0;
  let position = 0;
  for await (const chunk of inChunks(bytes)) {
    size += chunk.length;
    hash.update(chunk);
    requireWithinLimit(size);
    if (!(await appendChunk(id, position++, chunk, size, key))) throw stopped();
  }
  return size;
}

async function* inChunks(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let parts: Uint8Array[] = [];
  let held = 0;
  try {
    for await (const part of bytes) {
      parts.push(part);
      held += part.length;
      if (held < CHUNK_BYTES) continue;
      yield Buffer.concat(parts);
      parts = [];
      held = 0;
    }
  } catch {
    throw new ServiceError("invalid", UPLOAD_INTERRUPTED);
  }
  if (held > 0) yield Buffer.concat(parts);
}

function requireWithinLimit(size: number): void {
  if (size > MAX_FILE_BYTES)
    throw new ServiceError("too_large", `The file is over the limit of ${fileSize(MAX_FILE_BYTES)}. Split it.`);
}

function stopped(): ServiceError {
  return new ServiceError("conflict", "The upload was cancelled, or its dataset deleted, before it finished.");
}

function causeOf(error: unknown): string {
  if (isServiceError(error)) return error.message;
  return isDiskFull(error)
    ? "The server's disk was full. Upload the file again once there is space."
    : UPLOAD_INTERRUPTED;
}
