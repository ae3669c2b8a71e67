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
  const first = messages[0]?.record ?? {};
  const last = messages.at(-1)?.record ?? {};
  const countsDown = (key: string) => typeof last[key] === "number" && first[key] === last[key] + messages.length - 1;
  const keys = Object.keys(first).filter((key) => ORDER_KEY.test(key) || countsDown(key) || isDate(first[key]));
  return keys.some((key) => pairs(messages, (a, b) => falls(a.record[key], b.record[key])).includes(true));
}

function isDate(value: unknown): boolean {
  return typeof value === "string" && /^\d{4}-\d\d-\d\d/.test(value);
}

function falls(before: unknown, after: unknown): boolean {
  if (typeof before === "number" && typeof after === "number") return before > after;
  return typeof before === "string" && typeof after === "string" && before > after;
}
