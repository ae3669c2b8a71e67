import { findText } from "../messages/messages";
import { omit } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { isKnownMessage } from "./items";

/**
 * The object with its columns turned into a list of rows, if they hold messages. Hugging Face writes a list for each
 * field, and pandas a map by row number.
 */
export function withColumnsAsRows(object: JsonObject): JsonObject | undefined {
  const text = findText(object);
  const texts = cellsOf(text?.value);
  if (!text || texts.length < 2 || !texts.every((cell) => cell === null || typeof cell === "string")) return undefined;
  const columns = Object.entries(object)
    .map(([key, value]) => ({ key, cells: cellsOf(value) }))
    .filter(({ cells }) => cells.length === texts.length);
  const rows = texts.map((_, place) => Object.fromEntries(columns.map(({ key, cells }) => [key, cells[place]])));
  const keys = columns.map(({ key }) => key);
  return rows.every(isKnownMessage) ? { ...omit(object, keys), rows } : undefined;
}

function cellsOf(column: unknown): unknown[] {
  if (Array.isArray(column)) return column;
  return isObject(column) && Object.keys(column).every((key) => /^\d+$/.test(key)) ? Object.values(column) : [];
}
