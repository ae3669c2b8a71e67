import { MAX_NESTING } from "../limits";

export const CUT_OFF = "The JSON is cut off, or a quote or bracket is not closed.";
const TOO_DEEP = `The JSON is nested over the limit of ${MAX_NESTING} levels. The rest of its line is skipped.`;

/** Follows the strings and brackets of one JSON object or array to find its end, without parsing it. */
export class RecordScanner {
  closed = false;
  /** Why the record can never close. */
  fault: string | undefined;
  /** Why the last scan stopped early: the list under `listKey` opened, or an item of it closed. */
  paused: "list-start" | "item-end" | undefined;
  /** Set it to false to pause at no more items. */
  inList = false;
  private depth = 0;
  /** The start of the last string that the record itself holds, with its closing quote. */
  private key = "";
  /** The quote that opened the string being read. Python writes single ones. */
  private quote: string | undefined;
  private escaped = false;
  private atLineStart = false;
  private valueMayFollow = true;
  private readonly stringStop = /["'\\\n]/g;

  constructor(private readonly listKey?: string) {}

  /** Reads `text` from `start` until it closes, breaks or pauses, and returns the index after the last one read. */
  scan(text: string, start: number): number {
    let index = start;
    this.paused = undefined;
    while (index < text.length && !this.closed && !this.fault && !this.paused) {
      if (!this.quote) this.scanStructure(text.charAt(index++));
      else if (this.depth === 1) index = this.scanKey(text, index);
      else index = this.scanString(text, index);
    }
    return index;
  }

  private scanKey(text: string, start: number): number {
    const end = this.scanString(text, start);
    if (this.listKey && this.key.length <= this.listKey.length) this.key += text.slice(start, end);
    return end;
  }

  private scanString(text: string, start: number): number {
    if (this.escaped) {
      this.escaped = false;
      if (text[start] !== "\n") return start + 1;
    }
    this.stringStop.lastIndex = start;
    if (!this.stringStop.test(text)) return text.length;
    const stop = text[this.stringStop.lastIndex - 1];
    if (stop === "\\") this.escaped = true;
    else if (stop === this.quote) this.quote = undefined;
    else if (stop === "\n") this.fault = CUT_OFF;
    return this.stringStop.lastIndex;
  }

  private scanStructure(character: string): void {
    if (character === "\n") this.atLineStart = true;
    if (character <= " ") return;
    if (character === '"' || character === "'") {
      this.quote = character;
      this.key = "";
    } else if (character === "{" || character === "[" || character === "(") {
      // A line that opens a value where none can stand is the next record, so this one was never finished.
      if (this.atLineStart && !this.valueMayFollow) this.fault = CUT_OFF;
      else if (++this.depth > MAX_NESTING) this.fault = TOO_DEEP;
      else if (this.depth === 2 && character === "[" && this.key === `${this.listKey}"`) this.openList();
    } else if (character === "}" || character === "]" || character === ")") {
      this.closed = --this.depth === 0;
      this.inList &&= this.depth >= 2;
      if (this.inList && this.depth === 2) this.paused = "item-end";
    }
    this.atLineStart = false;
    this.valueMayFollow = character === "," || character === ":" || character === "[" || character === "(";
  }

  private openList(): void {
    this.inList = true;
    this.paused = "list-start";
  }
}

/** For JSON that was not cut from a file by a scanner. It is asked before parsing, which would build every level. */
export function nestsTooDeep(text: string): boolean {
  const scanner = new RecordScanner();
  scanner.scan(text, 0);
  return scanner.fault === TOO_DEEP;
}
