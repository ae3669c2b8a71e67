import { isAscii } from "node:buffer";
import iconv from "iconv-lite";
import { clip } from "@/lib/display";
import { UnreadableFileError } from "../errors";
import type { Remark } from "../remark";

const SLICE_BYTES = 64 * 1024;
const SAMPLE_BYTES = 4096;
const STEP_BYTES = 256;

/** These need no byte order mark. The detector would take one stray NUL in a short file for them. */
const WIDE = ["utf-16-le", "utf-16-be"];
const WIDE_NULS = 4;
/** Given more to choose from, the detector takes short Windows-1252 files for its neighbours. */
const CANDIDATES = "ascii utf-8 utf-8-sig utf-16 utf-32 windows-1252 windows-1251 cp932 gb18030 cp949".split(" ");
/** The decoder's names for the detector's. It finds the byte order of JSON better than the detector does. */
const DECODER_NAMES: Record<string, string> = {
  ascii: "utf-8",
  "UTF-8-SIG": "utf-8",
  "utf-16-le": "utf-16",
  "utf-16-be": "utf-16",
};

/** The text of one file. jschardet detects the encoding, unless it is given, and iconv-lite decodes it. */
export function decodeText(bytes: AsyncIterable<Uint8Array>, encoding?: string): FileText {
  return new FileText(bytes, encoding);
}

class FileText implements AsyncIterable<string> {
  private encoding: string;

  constructor(
    private readonly bytes: AsyncIterable<Uint8Array>,
    private readonly given?: string,
  ) {
    this.encoding = given ?? "utf-8";
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    let decoder = this.given === undefined ? undefined : decoderFor(this.given);
    let held: Buffer = Buffer.alloc(0);
    let startsFile = true;
    for await (const { slice, isLast } of slices(this.bytes)) {
      held = held.length > 0 ? Buffer.concat([held, slice]) : slice;
      if (!decoder) {
        // ASCII tells the detector nothing, so its sample starts where the ASCII ends, however late that is.
        const opensWithNuls: boolean =
          startsFile && held.subarray(0, STEP_BYTES).filter((byte) => byte === 0).length >= WIDE_NULS;
        const ascii: number = opensWithNuls ? 0 : asciiLength(held, isLast);
        startsFile &&= ascii === 0;
        yield held.toString("latin1", 0, ascii);
        held = held.subarray(ascii);
        if (held.length < (isLast ? 1 : SAMPLE_BYTES)) continue;
        // The detector rejects UTF-16 that ends in half an emoji, so such a sample ends with its last ASCII letter.
        const end = opensWithNuls ? (held.lastIndexOf(0, SAMPLE_BYTES - 1) | 1) + 1 : SAMPLE_BYTES;
        this.encoding = await detectEncoding(
          held.subarray(0, end),
          opensWithNuls ? [...CANDIDATES, ...WIDE] : CANDIDATES,
        );
        decoder = decoderFor(this.encoding);
      }
      yield decoder.write(held) + (isLast ? (decoder.end() ?? "") : "");
      held = Buffer.alloc(0);
    }
  }

  /** What the file's owner should know, once the text has been read. */
  get remarks(): Remark[] {
    if (this.given !== undefined || /^utf/i.test(this.encoding)) return [];
    const message = `The file is not in UTF-8. It was read as ${this.encoding}, which is a guess. If its letters look wrong, save it as UTF-8.`;
    return [{ type: "remark", level: "warning", code: "guessed-encoding", message, mend: ["encoding"] }];
  }
}

function decoderFor(encoding: string) {
  const unknown = `"${clip(encoding, 40)}" is not a known encoding. Name one such as utf-8, windows-1251 or shift_jis.`;
  if (!iconv.encodingExists(encoding)) throw new UnreadableFileError(unknown);
  return iconv.getDecoder(encoding);
}

async function detectEncoding(sample: Buffer, detectEncodings: string[]): Promise<string> {
  // Its models take a while to load, and a file of ASCII never needs them.
  const { detect } = await import("jschardet");
  const name = detect(sample, { detectEncodings }).encoding ?? "utf-8";
  return DECODER_NAMES[name] ?? name;
}

/** The last slice is empty. It also comes before a fault, so that the text up to there is not lost. */
async function* slices(bytes: AsyncIterable<Uint8Array>) {
  const last = { slice: Buffer.alloc(0), isLast: true };
  try {
    for await (const { buffer, byteOffset, length } of bytes) {
      for (let from = 0; from < length; from += SLICE_BYTES)
        yield { slice: Buffer.from(buffer, byteOffset + from, Math.min(SLICE_BYTES, length - from)), isLast: false };
    }
  } catch (fault) {
    yield last;
    throw fault;
  }
  yield last;
}

/** How many of the first bytes are ASCII. It counts whole steps, so that chunks do not move the sample. */
function asciiLength(bytes: Buffer, isLast: boolean): number {
  if (isAscii(bytes)) return isLast ? bytes.length : bytes.length - (bytes.length % STEP_BYTES);
  let length = 0;
  while (isAscii(bytes.subarray(length, length + STEP_BYTES))) length += STEP_BYTES;
  return length;
}
