import { count } from "@/lib/display";
import { type Problem, problem } from "../errors";
import { RecordScanner } from "./record-scanner";

export interface Place {
  /** The line on which the record starts, from 1. */
  line: number;
  /** The line, with a count after it for further records on the same line. Unique in the file. */
  position: string;
  /** The position of the first record of the top-level array that holds this one. */
  array?: string;
}

/** A list whose items are handed on one by one, so that the record that has it is never held whole. */
export interface LongList {
  /** A key of the record itself, not of an object inside it. */
  key: string;
  /** `head` is the record up to the list, closed so that it can be parsed. */
  applies(head: string, firstItem: string): boolean;
}

export type ListPiece =
  /** The record as far as the list, which is empty in it. */
  | { type: "list-start"; text: string }
  | { type: "item"; text: string; place: Place }
  /** The whole record, with the list empty. There is no text if the record broke off. */
  | { type: "list-end"; text?: string };

export type Piece = { type: "text"; text: string; place: Place } | ListPiece | Problem;

/** A record that has started and not yet ended. */
export class OpenRecord {
  readonly scanner: RecordScanner;
  /** What has been read and not yet handed on. */
  text = "";
  /** The text before the items of the long list, once they are being handed on. */
  head: string | undefined;
  private listStart = 0;
  private items = 0;

  constructor(
    readonly place: Place,
    private readonly list?: LongList,
  ) {
    this.scanner = new RecordScanner(list?.key);
  }

  /** Call it when the scanner pauses. `pass` counts the lines of text that is let go, and gives the line reached. */
  *takeItem(pass: (text: string) => number): Generator<ListPiece> {
    if (this.scanner.paused === "list-start") {
      this.listStart = this.text.length;
      return;
    }
    if (this.head === undefined) {
      const head = this.text.slice(0, this.listStart);
      const firstItem = this.text.slice(this.listStart);
      this.scanner.inList = this.list?.applies(`${head}]}`, firstItem) ?? false;
      if (!this.scanner.inList) return;
      [this.head, this.text] = [head, firstItem];
      pass(head);
      yield { type: "list-start", text: `${head}]}` };
    }
    const start = this.text.search(/[^\s,]/);
    const line = pass(this.text.slice(0, start));
    const text = this.text.slice(start);
    pass(text);
    this.text = "";
    this.items++;
    yield { type: "item", text, place: { ...this.place, line } };
  }

  closing(): Piece {
    if (this.head === undefined) return { type: "text", text: this.text, place: this.place };
    return { type: "list-end", text: this.head + this.text };
  }

  /** `line` is where the text that has not been handed on starts. */
  breaking(fault: string, line: number): Piece[] {
    if (this.head === undefined) return [problem(line, fault)];
    const kept = `The first ${count(this.items)} of its ${this.list?.key} were read, and nothing after this line.`;
    return [{ type: "list-end" }, problem(line, `${fault} ${kept}`)];
  }
}
