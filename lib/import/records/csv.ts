import { pipeline } from "node:stream";
import { parse as csvParser } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { greatest } from "d3-array";
import { fileSize } from "@/lib/display";
import type { Problem } from "../errors";
import { orProblem, problem } from "../errors";
import { MAX_RECORD_CHARACTERS } from "../limits";
import type { Mapping } from "../mapping";
import { asName, CONVERSATION_ID, findField, SPEAKER, TEXT } from "./fields";
import type { JsonObject } from "./json";
import { parseJson } from "./json";
import { RecordSplitter } from "./record-splitter";
import type { SourceRecord } from "./records";

const DELIMITERS = [",", ";", "\t", "|"];
const TITLE_ROWS = 10;
const NUMBER_OR_TIME = /^[\d\s:./TZ+-]{2,}$/;
const LIST_COLUMN =
  /^(messages|turns|conversations?|history|chat_history|agents|labels|unsure|to|tool_calls|metadata)$/i;

export interface Layout {
  delimiter: string;
  /** -1 if the table has no header. */
  headerRow: number;
  width: number;
  hasKnownColumn: boolean;
  /** Nearly every row has as many cells as the header, which prose with commas does not. */
  isRegular?: boolean;
}

function forgiving(delimiter: string) {
  const record_delimiter = ["\r\n", "\n", "\r"];
  return {
    delimiter,
    record_delimiter,
    bom: true,
    relax_quotes: true,
    relax_column_count: true,
    ltrim: delimiter !== "\t",
  };
}

function canBeName(cell: string): boolean {
  return cell.length <= (cell.includes(" ") ? 60 : 200) && !/[{}"]|: /.test(cell);
}

/** A header's names do not come back in their columns. A first row with a speaker who does, and a sentence, is a message. */
function startsWithData([first = [], ...rows]: string[][]): boolean {
  const below = rows.filter((cells) => cells.some(Boolean) && cells.join() !== first.join());
  const fitting = below.filter((cells) => cells.length === first.length);
  const comesBack = (cell: string, place: number) =>
    /\p{L}/u.test(cell) && canBeName(cell) && fitting.some((cells) => cells[place] === cell);
  const isSentence = (cell: string) => /[.!?。！？]$|(\s\S+){4}/.test(cell.slice(-200));
  return fitting.length >= Math.max(2, below.length * 0.9) && first.some(comesBack) && first.some(isSentence);
}

/** The separator and header row that suit the start of a file best, if any do. */
export function csvLayout(head: string, mapping?: Mapping): Layout | undefined {
  const layouts = DELIMITERS.flatMap((delimiter) => {
    const rows: string[][] = parseAll(head, {
      ...forgiving(delimiter),
      to: 5 * TITLE_ROWS,
      skip_records_with_error: true,
    });
    if (startsWithData(rows))
      return { delimiter, headerRow: -1, width: rows[0]?.length ?? 0, isRegular: true, known: 0 };
    return rows.slice(0, TITLE_ROWS).flatMap((row, headerRow) => {
      const names = row.map((cell) => cell.trim()).filter(Boolean);
      const below = rows.slice(headerRow + 1).filter((cells) => cells.some((cell) => cell.trim()));
      const fitting = below.filter((cells) => cells.length === row.length).length;
      const isRegular = fitting >= 2 && fitting >= below.length * 0.9;
      // A form's export has questions for names, and a table of unnamed columns has numbers.
      const mayLookLikeData = headerRow === 0 && isRegular;
      const looksLikeData = (name: string) => /[.!?]$/.test(name) || (headerRow > 0 && NUMBER_OR_TIME.test(name));
      const isName = (name: string) => canBeName(name) && (mayLookLikeData || !looksLikeData(name));
      if (names.length < 2 || !names.every(isName) || fitting < below.length / 2) return [];
      const record = Object.fromEntries(names.map((name) => [name, name]));
      const known = [SPEAKER, TEXT, CONVERSATION_ID].filter((field) => findField(record, field, asName)).length;
      const isMapped = names.includes(mapping?.text ?? "");
      return { delimiter, headerRow, width: names.length, isRegular, known: known + Number(isMapped) };
    });
  });
  // A row of data can hold a word such as "agent" or "message", so a later row must do clearly better.
  const best =
    layouts.find(({ known }) => known >= 2) ??
    greatest(layouts, ({ width, known, headerRow }) => width + known / 2 - headerRow / 1.9);
  return best && { ...best, hasKnownColumn: best.known > 0 };
}

export async function* csvRecords(
  texts: AsyncIterable<string>,
  { delimiter, headerRow }: Layout,
): AsyncGenerator<SourceRecord | Problem> {
  let header: string[] = [];
  let seen = 0;
  let nextLine = 1;
  for await (const cells of rowsOf(texts, delimiter)) {
    const line = nextLine;
    if (cells instanceof Error) {
      const limit = fileSize(MAX_RECORD_CHARACTERS);
      yield problem(line, `A quote is never closed, or the row is over the limit of ${limit}. The rest is skipped.`);
      return;
    }
    nextLine += linesIn(cells);
    const row = seen++;
    if (row === 0 && headerRow === -1) header = cells.map((_, place) => `column ${place + 1}`);
    if (row === headerRow)
      header = cells.map((cell, place) =>
        cell.trim() && cells.indexOf(cell) < place ? `${cell.trim()} (column ${place + 1})` : cell.trim(),
      );
    const isBlank = cells.every((cell) => !cell.trim());
    if (row <= headerRow || isBlank || cells.every((cell, place) => cell.trim() === header[place])) continue;
    if (cells.slice(header.length).some(Boolean))
      yield problem(
        line,
        `The row has ${cells.length} cells, and the header ${header.length}. A quote may be missing.${span(cells)}`,
      );
    else
      yield {
        type: "record",
        value: toRecord(header, cells),
        line,
        position: String(line),
        characters: cells.join().length,
        syntax: "CSV",
      };
  }
  if (seen === headerRow + 1) yield problem(seen, "The table has a header and no rows.");
}

/** A stream that fails drops the rows that it holds. So a fault comes as a row, and no text is read ahead. */
function rowsOf(texts: AsyncIterable<string>, delimiter: string): AsyncIterable<string[] | Error> {
  const options = { ...forgiving(delimiter), max_record_size: MAX_RECORD_CHARACTERS, highWaterMark: 1 };
  const parser = csvParser({ ...options, skip_records_with_error: true });
  parser.on("skip", (fault) => parser.push(fault));
  // An error from `texts` reaches whoever iterates.
  return pipeline(texts, parser, () => {});
}

/** A column with no name is an index, as pandas writes. */
function toRecord(header: string[], cells: string[]): JsonObject {
  const named = header
    .map((name, place) => [name, cells[place] ?? ""] as const)
    .filter(([name]) => name && !/^Unnamed: \d+$/.test(name));
  return Object.fromEntries(
    named.map(([name, cell]) => {
      const list = LIST_COLUMN.test(name) ? embeddedJson(cell) : undefined;
      return list === undefined ? [name, cell] : [name.toLowerCase(), list];
    }),
  );
}

function embeddedJson(cell: string): unknown {
  const [piece, ...rest] = /^\s*[[{]/.test(cell) ? new RecordSplitter().push(`{"cell":${cell}}`) : [];
  if (piece?.type !== "text" || rest.length > 0) return undefined;
  return (orProblem(0, () => parseJson(piece.text)) as JsonObject).cell;
}

function span(cells: string[]): string {
  const lines = linesIn(cells);
  return lines > 1 ? ` Its ${lines} lines are skipped.` : "";
}

function linesIn(cells: string[]): number {
  return cells.join().split("\n").length;
}
