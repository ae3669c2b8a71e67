import { pairs } from "d3-array";
import type { Adjustment } from "../adjustment";
import type { Message } from "../messages/messages";
import { findOrderFields, putInOrder } from "./order";

const ORDER_KEY = /time|date|created|sent|^ts$|turn|seq|order|position|index|idx|step/i;

/** The messages of one list, in the order of their times or turn numbers if the list runs against them. */
export function inOrder(messages: Message[]): { messages: Message[]; adjustments: Adjustment[] } {
  if (!mayBeOutOfOrder(messages)) return { messages, adjustments: [] };
  const { rows, by } = putInOrder(messages, findOrderFields(messages.map(({ record }) => record)));
  return { messages: rows, adjustments: by === undefined ? [] : [{ kind: "reordered", by }] };
}

/** Judging the fields is slow, and nearly every list is in order. */
function mayBeOutOfOrder(messages: Message[]): boolean {
  const keys = Object.keys(messages[0]?.record ?? {}).filter((key) => ORDER_KEY.test(key));
  return keys.some((key) => pairs(messages, (a, b) => falls(a.record[key], b.record[key])).includes(true));
}

function falls(before: unknown, after: unknown): boolean {
  if (typeof before === "number" && typeof after === "number") return before > after;
  return typeof before === "string" && typeof after === "string" && before > after;
}
