import type { Fields } from "../mapping";
import { isObject } from "../records/json";
import type { Draft } from "./format";
import { RowLog } from "./row-log";

/** Reads a list of items of unknown shape, each of them one message. Gives no draft if they are not messages. */
export function readRows(items: unknown[], given?: Fields): Draft[] {
  const log = new RowLog({ given });
  for (const value of items.filter(isObject)) log.add({ type: "record", value, line: 0, position: "", characters: 0 });
  return [...log.finish()].flatMap((found) => (found.type === "draft" ? [found.draft] : []));
}
