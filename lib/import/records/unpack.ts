import { fileSize } from "@/lib/display";
import type { Problem } from "../errors";
import { BadRecordError, UnreadableFileError } from "../errors";
import { gunzip, unzstd } from "../files/compression";
import { FileText } from "../files/decode";
import type { Excerpt } from "../files/excerpt";
import type { LogFile } from "../files/log-file";
import { peekBytes } from "../files/peek";
import { withZip } from "../files/zip";
import { MAX_ARCHIVE_DEPTH, MAX_FILE_BYTES, MAX_UNPACKED_BYTES, unpacksTooLarge } from "../limits";
import type { Mapping } from "../mapping";
import type { Remark } from "../remark";
import { evalRecords, isEvalArchive } from "./eval-archive";
import type { SourceRecord } from "./records";
import { readRecords, wholeText } from "./records";

/** A file with nothing packed in it. Its records must be read before the next file is asked for. */
export interface PlainFile {
  name: string;
  path: string;
  records: AsyncIterable<SourceRecord | Problem | Remark>;
}

export function unpack(file: LogFile, mapping?: Mapping, excerpt?: Excerpt): AsyncGenerator<PlainFile> {
  const tooLarge = () =>
    new UnreadableFileError(`The file is over the limit of ${fileSize(MAX_FILE_BYTES)}. Split it.`);
  const unpacked = meter(MAX_UNPACKED_BYTES, unpacksTooLarge);

  async function* open({ name, path = name, bytes }: LogFile, depth: number): AsyncGenerator<PlainFile> {
    try {
      if (depth > MAX_ARCHIVE_DEPTH)
        throw new UnreadableFileError(`It is packed over the limit of ${MAX_ARCHIVE_DEPTH} times.`);
      const { start, whole } = await peekBytes(bytes());
      const expand = start.startsWith("\x1f\x8b") ? gunzip : start.startsWith("\x28\xb5\x2f\xfd") ? unzstd : undefined;
      if (expand)
        yield* open({ name: name.replace(/\.(gz|zst)$/, ""), path, bytes: () => unpacked(expand(whole)) }, depth + 1);
      else if (start.startsWith("PK\x03\x04")) yield* withZip(whole, (members) => openAll(members));
      else if (start.startsWith("ustar", 257))
        throw new UnreadableFileError("This is a tar archive. Unpack it, or use zip.");
      else yield { name, path, records: readRecords(excerpt?.ofBytes(whole) ?? whole, mapping) };
    } catch (error) {
      if (!(error instanceof UnreadableFileError)) throw error;
      yield { name, path, records: { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) } };
    }

    async function* openAll(members: LogFile[]): AsyncGenerator<PlainFile> {
      const metered = members.map((member) => ({
        name: member.name,
        path: `${path}/${member.name}`,
        bytes: () => unpacked(member.bytes()),
      }));
      if (isEvalArchive(members.map((member) => member.name))) {
        const records = readEval(metered);
        yield { name, path, records: excerpt?.ofRecords(records) ?? records };
      } else for (const member of metered) yield* open(member, depth + 1);
    }
  }

  return open({ ...file, bytes: () => meter(MAX_FILE_BYTES, tooLarge)(file.bytes()) }, 0);
}

/** Lets this many bytes through, in all the streams that it is given. */
function meter(limit: number, fault: () => Error) {
  let room = limit;
  return async function* (bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      // Reading right up to the limit keeps what is yielded before the error independent of the chunking.
      yield chunk.subarray(0, Math.max(0, room));
      room -= chunk.length;
      if (room < 0) throw fault();
    }
  };
}

async function* readEval(members: LogFile[]): AsyncGenerator<SourceRecord> {
  const entries = members.map(({ name, bytes }) => ({ name, text: () => wholeText(new FileText(bytes())) }));
  let line = 0;
  try {
    for await (const value of evalRecords(entries))
      yield { type: "record", value, line: ++line, position: String(line), characters: 0 };
  } catch (error) {
    throw error instanceof BadRecordError
      ? new UnreadableFileError(`The Inspect log is damaged. ${error.message}`)
      : error;
  }
}
