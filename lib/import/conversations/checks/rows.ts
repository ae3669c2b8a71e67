import { decoded } from "../../records/embedded";
import { isObject } from "../../records/json";
import type { Reading, Sample } from "./sample";

const MOST_ROWS = 1000;
const MOST_DEPTH = 3;

/** The plain values of a row or item that became a message, by their paths. */
export interface Row {
  values: Map<string, string>;
  speaker: string;
}

/** The rows behind each conversation, in the file's order. They are known by their text, so any format will do. */
export function rowsOf({ records, readings }: Sample): Map<Reading, Row[]> {
  const owners = new Map<string, { reading: Reading; speaker: string } | undefined>();
  for (const reading of readings) {
    for (const { content, speaker } of reading.messages) {
      const text = content.trim();
      const isShared = owners.has(text) && owners.get(text)?.reading !== reading;
      owners.set(text, isShared ? undefined : { reading, speaker });
    }
  }
  const rows = new Map(readings.map((reading): [Reading, Row[]] => [reading, []]));
  let room = MOST_ROWS;

  function visit(item: unknown): void {
    if (room-- <= 0) return;
    const values = new Map<string, string>();
    const lists: unknown[][] = [];
    flatten(item, [], values, lists);
    const owner = [...values.values()].map((value) => owners.get(value)).find(Boolean);
    if (owner) rows.get(owner.reading)?.push({ values, speaker: owner.speaker });
    else for (const list of lists) for (const inner of list.slice(0, MOST_ROWS)) visit(inner);
  }
  for (const record of records) visit(record);
  return rows;
}

function flatten(raw: unknown, path: string[], values: Map<string, string>, lists: unknown[][]): void {
  if (typeof raw === "string" || typeof raw === "number") values.set(path.join("."), String(raw).trim());
  const value = decoded(raw);
  if (Array.isArray(value)) lists.push(value);
  else if (isObject(value) && path.length < MOST_DEPTH) {
    for (const [key, inner] of Object.entries(value)) flatten(inner, [...path, key], values, lists);
  }
}
