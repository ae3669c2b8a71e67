import { fileSize } from "@/lib/display";
import { problem, UnreadableFileError } from "../errors";
import { MAX_RECORD_CHARACTERS } from "../limits";
import { type LongList, OpenRecord, type Piece } from "./open-record";
import { CUT_OFF } from "./record-scanner";

export type { Place } from "./open-record";

/**
 * Cuts text into top-level JSON objects and items of top-level arrays, however they are laid out in lines.
 * After a broken record it picks up at the next line that is indented no deeper than that record was.
 */
export class RecordSplitter {
  private line = 1;
  private indent = 0;
  private inIndent = true;
  private recordsOnLine = 0;
  private record: OpenRecord | undefined;
  private array: { line: number; first?: string } | undefined;
  private skippingLine = false;
  /** The indent of the last record, while it was broken and no other has started. */
  private brokenIndent: number | undefined;

  constructor(private readonly longList?: LongList) {}

  *push(chunk: string): Generator<Piece> {
    let text = chunk;
    let index = 0;
    while (index < text.length) {
      if (!this.record) {
        const fault = this.readBetweenRecords(text.charAt(index));
        if (fault) yield problem(this.line, fault);
        if (!this.record) index++;
        continue;
      }
      const { record } = this;
      const end = record.scanner.scan(text, index);
      record.text += text.slice(index, end);
      index = end;
      if (record.text.length > MAX_RECORD_CHARACTERS) throw recordTooLarge(this.line);
      if (record.scanner.closed) {
        this.passLines(record.text);
        this.record = undefined;
        yield record.closing();
      } else if (record.scanner.paused) {
        yield* record.takeItem((passed) => this.passLines(passed));
      } else if (record.scanner.fault) {
        yield* record.breaking(record.scanner.fault, this.line);
        // A cut-off record may have swallowed whole lines that are sound, so they are read again.
        if (record.text.length > index) text = record.text + text.slice(index);
        index = Math.max(0, index - record.text.length);
        this.abandonLine();
      }
    }
  }

  *end(): Generator<Piece> {
    while (this.record) {
      const { text } = this.record;
      yield* this.record.breaking(CUT_OFF, this.line);
      this.abandonLine();
      yield* this.push(text);
    }
    if (this.array && this.brokenIndent === undefined) {
      yield problem(this.array.line, "The array that starts here is never closed: the file may be cut off.");
    }
  }

  /** Returns a fault when the character cannot stand between records. */
  private readBetweenRecords(character: string): string | undefined {
    if (character === "\n") {
      this.line++;
      this.indent = 0;
      this.inIndent = true;
      this.recordsOnLine = 0;
      this.skippingLine = false;
    } else if (this.skippingLine) {
      return;
    } else if (character <= " " || character === "\uFEFF") {
      if (this.inIndent) this.indent++;
    } else if (this.inIndent && this.brokenIndent !== undefined && this.indent > this.brokenIndent) {
      this.skippingLine = true;
    } else {
      this.inIndent = false;
      return this.readPunctuation(character);
    }
  }

  private readPunctuation(character: string): string | undefined {
    if (character === "[" && !this.array) {
      this.array = { line: this.line };
      this.brokenIndent = undefined;
    } else if (character === "{" || character === "[") {
      this.startRecord();
    } else if (character === "]" && this.array) {
      this.array = undefined;
    } else if (character !== "," && !("}]".includes(character) && this.brokenIndent !== undefined)) {
      this.skipLine();
      return "Not a JSON object.";
    }
  }

  private startRecord(): void {
    const position = ++this.recordsOnLine === 1 ? `${this.line}` : `${this.line}.${this.recordsOnLine}`;
    if (this.array) this.array.first ??= position;
    const place = { line: this.line, position, array: this.array?.first };
    this.record = new OpenRecord(place, this.longList);
    this.brokenIndent = undefined;
  }

  private passLines(text: string): number {
    for (let index = text.indexOf("\n"); index !== -1; index = text.indexOf("\n", index + 1)) {
      this.line++;
      this.recordsOnLine = 0;
    }
    return this.line;
  }

  private abandonLine(): void {
    // In JSONL an indented line is the next record, not the inside of this one.
    const spansLines = /^[[{\s]*\n|\n[ \t]+"/.test(this.record?.head ?? this.record?.text ?? "");
    this.brokenIndent = spansLines ? this.indent : Number.POSITIVE_INFINITY;
    this.record = undefined;
    this.skipLine();
  }

  private skipLine(): void {
    this.skippingLine = true;
    if (this.array?.line === this.line) this.array = undefined;
  }
}

function recordTooLarge(line: number): UnreadableFileError {
  return new UnreadableFileError(
    `The record at line ${line} is over the limit of ${fileSize(MAX_RECORD_CHARACTERS)}. ` +
      "Write one conversation a line.",
  );
}
