import { findConversationId } from "../records/fields";
import type { JsonObject } from "../records/json";

/** A spreadsheet writes a merged cell only in its first row. Gives the rows below it their conversation's id. */
export function withIdsFilledDown<T extends { value: JsonObject }>(rows: T[]): T[] {
  const key = findConversationId(rows[0]?.value ?? {})?.key;
  if (key === undefined) return rows;
  const ids = rows.map(({ value }) => value[key]).filter((id) => id !== "");
  if (ids.length > rows.length / 2 || new Set(ids).size < ids.length) return rows;
  let id: unknown;
  return rows.map((row) => {
    id = row.value[key] || id;
    return { ...row, value: { ...row.value, [key]: id } };
  });
}
