import { isAscii } from "node:buffer";
import iconv from "iconv-lite";
import { detect } from "jschardet";
import { clip } from "@/lib/display";
import { UnreadableFileError } from "../errors";
import type { Remark } from "../remark";
import { inBlocks } from "./blocks";

/** What the detector may answer, with the decoder's name for it. Given more, it takes Windows-1252 for its neighbours. */
const ENCODINGS: Record<string, string> = {
  ascii: "ascii",
  "utf-8": "UTF-8",
  "utf-8-sig": "UTF-8",
  "utf-16": "UTF-16",
  "utf-16-le": "UTF-16",
  "utf-16-be": "UTF-16",
  "windows-1252": "Windows-1252",
  "windows-1251": "Windows-1251",
  cp932: "Shift-JIS",
  gb18030: "GB18030",
  cp949: "EUC-KR",
};

/** The text of one file, in the encoding that is given or else in the one that jschardet detects. */
export class FileText implements AsyncIterable<string> {
  private encoding: string | undefined;

  constructor(
    private readonly bytes: AsyncIterable<Uint8Array>,
    private readonly given?: string,
  ) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    let decoder: ReturnType<typeof decoderFor> | undefined;
    for await (const block of inBlocks(this.bytes)) {
      // A file's first accent may come late, and until then any encoding could be the right one.
      if (!decoder || (this.encoding === "ascii" && !isAscii(block))) {
        this.encoding = this.given ?? encodingOf(block);
        decoder = decoderFor(this.encoding);
      }
      yield decoder.write(block);
    }
    yield decoder?.end() ?? "";
  }

  /** What the file's owner should know, once the text has been read. */
  get remarks(): Remark[] {
    const { given, encoding = "ascii" } = this;
    if (given !== undefined || /^(ascii|UTF)/.test(encoding)) return [];
    const message = `The file is not in UTF-8. It was read as ${encoding}, which is a guess. If its letters look wrong, save it as UTF-8.`;
    // Spreadsheets save Windows-1252 by default, so it does not hold up an upload.
    const level = encoding === "Windows-1252" ? "note" : "warning";
    return [{ type: "remark", level, code: "guessed-encoding", message, mend: ["encoding"] }];
  }
}

function encodingOf(sample: Buffer): string {
  const { encoding } = detect(sample, { detectEncodings: Object.keys(ENCODINGS) });
  return ENCODINGS[encoding?.toLowerCase() ?? ""] ?? "UTF-8";
}

function decoderFor(encoding: string) {
  const unknown = `"${clip(encoding, 40)}" is not a known encoding. Name one such as utf-8, windows-1251 or shift_jis.`;
  if (!iconv.encodingExists(encoding)) throw new UnreadableFileError(unknown);
  return iconv.getDecoder(encoding);
}
