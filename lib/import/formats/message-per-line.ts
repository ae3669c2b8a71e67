import type { Format } from "../drafts/format";
import { isLogLine, RowLog } from "../drafts/row-log";
import { isObject, type JsonObject } from "../records/json";

/**
 * Also reads bare lists of Responses items and AG2 messages, whose items alone do not show their format. One row cannot
 * show whether fields with unknown names hold a message, so it takes any record that has room for one.
 */
export const messagePerLine: Format = {
  name: "One message a line",
  recognises: (value) => isObject(value) && (isLogLine(value) || hasRoomForMessage(value)),
  open: () => new RowLog(),
};

function hasRoomForMessage(record: JsonObject): boolean {
  const values = Object.values(record);
  return values.some(isObject) || (values.length > 1 && values.some((value) => typeof value === "string"));
}
