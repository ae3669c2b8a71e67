import { fileSize } from "@/lib/display";
import type { Problem } from "../errors";
import { orProblem, UnreadableFileError } from "../errors";
import { decodeText } from "../files/decode";
import { peek } from "../files/peek";
import { MAX_RECORD_CHARACTERS } from "../limits";
import type { Mapping } from "../mapping";
import { crewLogRecords, isCrewLog } from "./crew-log";
import { csvLayout, csvRecords } from "./csv";
import { INSPECT_SAMPLES, InspectLog } from "./inspect-log";
import { parseJson } from "./json";
import type { Piece, Place } from "./open-record";
import { RecordSplitter } from "./record-splitter";
import { splitTranscript, transcriptRecords } from "./transcript-text";
export interface SourceRecord extends Place {
  type: "record";
  value: unknown;
  characters: number;
  /** How it was written, if not as JSON. */
  syntax?: string;
  /** Its file, for a reader that gets several. */
  path?: string;
}

const OPENING_CHARACTERS = 100;
const HEAD_CHARACTERS = 64 * 1024;
const JSON_START = /^[\s\uFEFF]*(\{|\[\s*([{["'\]]|$)|$)/;

/** Decodes a file into records, whether it is JSON, CSV or text. Formats see records, never bytes. */
export async function* readRecords(
  bytes: AsyncIterable<Uint8Array>,
  mapping?: Mapping,
): AsyncGenerator<SourceRecord | Problem> {
  const opening = await peek(withoutNuls(decodeText(bytes)), OPENING_CHARACTERS);
  if (JSON_START.test(opening.head.join("").slice(0, OPENING_CHARACTERS))) return yield* jsonRecords(opening.whole);

  const { head: pieces, whole } = await peek(opening.whole, HEAD_CHARACTERS);
  const head = pieces
    .join("")
    .slice(0, HEAD_CHARACTERS)
    .replace(/^\uFEFF/, "");
  const layout = csvLayout(head, mapping);
  const transcript = splitTranscript(head);
  const lines = head.split("\n").filter((line) => line.trim());
  const firstJson = lines.findIndex((line) => /^\s*[{[]\s*("|\{|$)/.test(line));
  if (isCrewLog(head)) yield* crewLogRecords(await wholeText(whole));
  else if (layout?.hasKnownColumn && (layout.headerRow === 0 || transcript?.preamble !== ""))
    yield* csvRecords(whole, layout);
  // A program may print a few lines before its log.
  else if (firstJson !== -1 && lines.slice(firstJson).every((line) => /^\s*[[\]{}"]/.test(line)))
    yield* jsonRecords(whole);
  else if (transcript) yield* transcriptRecords(await wholeText(whole));
  else yield* layout ? csvRecords(whole, layout) : jsonRecords(whole);
}

async function* withoutNuls(texts: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const text of texts) yield text.replaceAll("\0", "\uFFFD");
}

export async function wholeText(texts: AsyncIterable<string>): Promise<string> {
  let whole = "";
  for await (const text of texts) {
    whole += text;
    if (whole.length > MAX_RECORD_CHARACTERS)
      throw new UnreadableFileError(`The text is over the limit of ${fileSize(MAX_RECORD_CHARACTERS)}. Split it.`);
  }
  return whole.replace(/^\uFEFF/, "");
}

async function* jsonRecords(texts: AsyncIterable<string>): AsyncGenerator<SourceRecord | Problem> {
  const log = new InspectLog();
  try {
    for await (const pieces of split(texts)) {
      for (const piece of pieces) {
        if (piece.type === "text") yield parse(piece.text, piece.place);
        else if (piece.type === "problem") yield piece;
        else yield* log.read(piece);
      }
    }
  } finally {
    await log.close();
  }
}

async function* split(texts: AsyncIterable<string>): AsyncGenerator<Iterable<Piece>> {
  const splitter = new RecordSplitter(INSPECT_SAMPLES);
  for await (const text of texts) yield splitter.push(text);
  yield splitter.end();
}

function parse(text: string, place: Place): SourceRecord | Problem {
  return orProblem(place.line, () => ({ type: "record", ...place, value: parseJson(text), characters: text.length }));
}
