import { mean, mode, range } from "d3-array";
import { asName, snakeCase } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { pathsIn, valueAt } from "./paths";
import { looksLikeTime } from "./time-values";

const STRETCHES = 5;
const STRETCH_ROWS = 200;
const JUDGED_CHARACTERS = 200;
const JUDGED_VALUES = 100;

export type Values = (string | undefined)[];

/** One field, down a sample of rows. */
export interface Column {
  path: string;
  /** The path in snake case, for hints. */
  name: string;
  values: Values;
  /** The values that are not missing. */
  present: string[];
  distinct: number;
}

/** Whole stretches of rows from all through the file, since turn-taking shows only between neighbours. */
export function sampleOf<T>(rows: T[]): T[] {
  if (rows.length <= STRETCHES * STRETCH_ROWS) return rows;
  const step = Math.floor((rows.length - STRETCH_ROWS) / (STRETCHES - 1));
  return range(STRETCHES).flatMap((stretch) => rows.slice(stretch * step, stretch * step + STRETCH_ROWS));
}

export function columnsOf(rows: JsonObject[]): Column[] {
  return pathsIn(rows).map((path) => columnAt(rows, path));
}

export function columnAt(rows: JsonObject[], path: string): Column {
  return toColumn(
    path,
    rows.map((row) => valueAt(row, path)),
  );
}

/** The field that `find` picks by its name. It may differ from row to row, and goes by its usual key. */
export function namedColumn(
  rows: JsonObject[],
  find: (row: JsonObject) => { key: string; value: unknown } | undefined,
): Column | undefined {
  const found = rows.map(find);
  const keys = found.flatMap((field) => field?.key ?? []);
  if (keys.length === 0) return undefined;
  return toColumn(
    String(mode(keys as never[])),
    found.map((field) => field?.value),
  );
}

function toColumn(path: string, cells: unknown[]): Column {
  const values = cells.map((cell) => wordsOf(cell)?.slice(0, JUDGED_CHARACTERS).trim() || undefined);
  const present = values.filter((value) => value !== undefined);
  return { path, name: snakeCase(path), values, present, distinct: new Set(present).size };
}

/** A value as text. A list of content parts goes by the first part that has any. */
export function wordsOf(cell: unknown): string | undefined {
  if (typeof cell === "boolean") return String(cell);
  if (Array.isArray(cell)) return cell.map(wordsOf).find(Boolean);
  return isObject(cell) ? wordsOf(cell.text ?? cell.content ?? cell.value) : asName(cell);
}

export function filled({ present, values }: Column): number {
  return present.length / values.length;
}

/** The share of a column's values that pass a test. */
export function share({ present }: Column, test: (value: string) => boolean): number {
  return mean(present.slice(0, JUDGED_VALUES), (value) => Number(test(value))) ?? 0;
}

/** Several words, a word that ends as a sentence does, or a stretch of a script that is written without spaces. */
export function isProse(value: string): boolean {
  if (!/\p{L}/u.test(value) || looksLikeTime(value) || /^(https?:\/\/\S+$|[{[]\s*["{'])/.test(value)) return false;
  return /\S\s+\S+\s+\S|[\p{L}\d][.!?。！？…]$|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{6}/u.test(value);
}

export function isNumber(value: string): boolean {
  return /^-?\d+([.,]\d+)?$/.test(value);
}

/** Such as `BK-4100`, `c7`, `90210` or a UUID, and not a small count. */
export function isCode(value: string): boolean {
  return isNumber(value) ? /^\d{3,}$/.test(value) : /^\S*\d\S*$/.test(value) && !looksLikeTime(value);
}

export function holdsProse(value: unknown): boolean {
  return isObject(value) ? Object.values(value).some(holdsProse) : typeof value === "string" && isProse(value);
}
