import { isObject } from "../records/json";
import type { Draft } from "./format";
import { MessageLog } from "./message-log";

/** Reads a list of items of unknown shape, each of them one message. Gives no draft if they are not messages. */
export function readRows(items: unknown[]): Draft[] {
  const log = new MessageLog();
  const added = items
    .filter(isObject)
    .flatMap((value) => [...log.add({ type: "record", value, line: 0, position: "", characters: 0 })]);
  return [...added, ...log.finish()].flatMap((found) => (found.type === "draft" ? [found.draft] : []));
}
