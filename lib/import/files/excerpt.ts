import { PREVIEW_BYTES } from "../limits";
import { endCleanly } from "./clean-end";

const MOST_FILES = 500;
const MOST_UNMEASURED_RECORDS = 50;
/** A file gets at least this much, so that it is not cut off before its first conversation. */
const LEAST_BYTES = PREVIEW_BYTES / 4;

/** The part of an upload that a preview reads. It is measured once unpacked, over all the files of an archive. */
export class Excerpt {
  isPartial = false;
  /** What was read of the first file. */
  first: Uint8Array | undefined;
  private room = PREVIEW_BYTES;
  private files = 0;

  /** Is asked before each file. */
  hasRoom(): boolean {
    const hasRoom = this.room > 0 && this.files++ < MOST_FILES;
    this.isPartial ||= !hasRoom;
    return hasRoom;
  }

  async *ofBytes(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const limit = Math.max(this.room, LEAST_BYTES);
    const start = await firstBytes(bytes, limit);
    const isCut = start.length === limit;
    this.room -= start.length;
    this.isPartial ||= isCut;
    const kept = isCut ? endCleanly(start) : start;
    this.first ??= kept;
    yield kept;
  }

  async *ofRecords<Item>(records: AsyncIterable<Item>): AsyncGenerator<Item> {
    let count = 0;
    for await (const record of records) {
      if (count++ === MOST_UNMEASURED_RECORDS) {
        [this.room, this.isPartial] = [0, true];
        return;
      }
      yield record;
    }
  }
}

export async function firstBytes(bytes: AsyncIterable<Uint8Array>, limit: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of bytes) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= limit) break;
  }
  return Buffer.concat(chunks, Math.min(length, limit));
}
