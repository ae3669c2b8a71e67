import { Readable } from "node:stream";
import { Unzip, UnzipInflate } from "fflate";
import { PREVIEW_BYTES } from "../limits";
import { endCleanly } from "./clean-end";
import { isHiddenPath, type LogFile } from "./log-file";

/** Small, since a few packed bytes can stand for a great many. */
const SLICE_BYTES = 4096;

/** The first members of a zip whose index, at its end, is missing. Enough of them is unpacked to fill a preview. */
export function firstMembers(start: Uint8Array, archiveName: string): LogFile[] {
  const members: { name: string; chunks: Uint8Array[]; isWhole: boolean }[] = [];
  let unpacked = 0;
  const zip = new Unzip((member) => {
    if (member.name.endsWith("/") || isHiddenPath(member.name)) return;
    const held = { name: member.name, chunks: [] as Uint8Array[], isWhole: false };
    member.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      held.chunks.push(chunk);
      held.isWhole = isLast;
      unpacked += chunk.length;
    };
    member.start();
    members.push(held);
  });
  zip.register(UnzipInflate);
  try {
    for (let from = 0; from < start.length && unpacked < 2 * PREVIEW_BYTES; from += SLICE_BYTES) {
      zip.push(start.subarray(from, from + SLICE_BYTES));
    }
  } catch {
    // The archive is damaged, or packed in another way, and the error from its index stands.
    return [];
  }
  // A member that is cut off is read only if there is no other.
  return members
    .filter(({ isWhole }, place) => isWhole || place === 0)
    .map(({ name, chunks, isWhole }) => ({
      name,
      path: `${archiveName}/${name}`,
      bytes: () => Readable.from(isWhole ? chunks : [endCleanly(Buffer.concat(chunks))]),
    }));
}
