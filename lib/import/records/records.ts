import { fileSize } from "@/lib/display";
import type { Problem } from "../errors";
import { orProblem, UnreadableFileError } from "../errors";
import { FileText } from "../files/decode";
import { refuseBinary, refuseOtherFileTypes } from "../files/not-text";
import { peek, peekBytes } from "../files/peek";
import { MAX_RECORD_CHARACTERS } from "../limits";
import type { Mapping } from "../mapping";
import type { Remark } from "../remark";
import { splitTranscript, type Transcript } from "../text/transcript";
import { crewLogRecords, isCrewLog } from "./crew-log";
import { csvLayout, csvRecords, type Layout } from "./csv";
import { INSPECT_SAMPLES, InspectLog } from "./inspect-log";
import { parseJson } from "./json";
import type { Piece, Place } from "./open-record";
import { RecordSplitter } from "./record-splitter";
import { transcriptRecords } from "./transcript-text";
export interface SourceRecord extends Place {
  type: "record";
  value: unknown;
  characters: number;
  /** How it was written, if not as JSON. */
  syntax?: string;
  /** Its file, for a reader that gets several. */
  path?: string;
}

const OPENING_CHARACTERS = 512;
const HEAD_CHARACTERS = 64 * 1024;
const JSON_START = /^[\s\uFEFF]*(\{|\[\s*([{["'\]]|$)|$)/;

/** Decodes a file into records, whether it is JSON, CSV or text. Formats see records, never bytes. */
export async function* readRecords(
  bytes: AsyncIterable<Uint8Array>,
  mapping?: Mapping,
): AsyncGenerator<SourceRecord | Problem | Remark> {
  const { start, whole } = await peekBytes(bytes);
  refuseOtherFileTypes(start);
  const text = new FileText(whole, mapping?.encoding);
  const opening = await peek(text, OPENING_CHARACTERS);
  const firstCharacters = opening.head.join("").slice(0, OPENING_CHARACTERS);
  refuseBinary(firstCharacters);
  const texts = withoutNuls(opening.whole);
  yield* JSON_START.test(firstCharacters) ? jsonRecords(texts) : await recordsByLayout(texts, mapping);
  yield* text.remarks;
}

async function recordsByLayout(texts: AsyncIterable<string>, mapping?: Mapping) {
  const { head: pieces, whole } = await peek(texts, HEAD_CHARACTERS);
  const head = pieces
    .join("")
    .slice(0, HEAD_CHARACTERS)
    .replace(/^\uFEFF/, "");
  const layout = csvLayout(head, mapping);
  const transcript = splitTranscript(head, mapping?.speakers);
  if (isCrewLog(head)) return crewLogRecords(await wholeText(whole));
  if (layout && isTable(layout, transcript)) return csvRecords(whole, layout);
  // A program may print a few lines before its log, and the last reply of a transcript may be JSON.
  if (endsInJson(head) && !someoneSpeaksTwice(transcript)) return jsonRecords(whole);
  if (transcript) return transcriptRecords(await wholeText(whole));
  if (layout) return csvRecords(whole, layout);
  if (mapping?.speakers)
    throw new UnreadableFileError(
      `No line starts a turn of ${mapping.speakers.join(" or ")}. Check the speakers' names.`,
    );
  return jsonRecords(whole);
}

function endsInJson(head: string): boolean {
  const lines = head.split("\n").filter((line) => line.trim());
  const firstJson = lines.findIndex((line) => /^\s*[{[]\s*("|\{|$)/.test(line));
  return firstJson !== -1 && lines.slice(firstJson).every((line) => /^\s*[[\]{}"]/.test(line));
}

function someoneSpeaksTwice(transcript?: Transcript): boolean {
  const speakers = transcript?.turns.map(({ speaker }) => speaker) ?? [];
  return new Set(speakers).size < speakers.length;
}

/** Cells can hold what looks like a transcript, and a transcript can hold a table. Whichever starts first is the file. */
function isTable({ hasKnownColumn, isRegular, headerRow }: Layout, transcript?: Transcript): boolean {
  if (hasKnownColumn) return headerRow === 0 || transcript?.preamble !== "";
  return Boolean(isRegular && transcript?.preamble && transcript.preamble.split("\n").length > headerRow);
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
