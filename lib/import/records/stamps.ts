import { parseClock, parseTime, readTime } from "@/lib/transcript/time";
import { asName, findField, named } from "./fields";
import { isObject, type JsonObject } from "./json";

// A stamp is a time as ISO in UTC, or else as it was written, for `TurnTimes` to settle or report.

/** Hands a record its time without giving it a field, which could change its conversation's order or metadata. */
const STAMP = Symbol("stamp");

const SAID_AT = named(
  ["time", "timestamp", "@timestamp", "ts", "datetime", "sentat", "senttime", "sendtime", "sentdate", "datesent"],
  ["createdat", "createtime", "created", "createdtime", "createddatetime", "createdon", "createdutc", "timecreated"],
  ["timestampms", "timestamputc", "timeutc", "timems", "unixtime", "dateunixtime", "eventtime", "messagetime"],
  ["originserverts", "postedat", "loggedat", "insertedat", "occurredat", "receivedat", "asctime", "when"],
  ["starttime", "startedat", "createddate", "creationtime", "creationdate", "senddate", "date"],
);
const DAY = named("date", "day");
/** Where messages keep what is not their text. */
const POCKETS = ["metadata", "meta", "additional_kwargs", "response_metadata", "kwargs", "data"];
const LONGEST_STAMP = 80;

/** Nothing for a counter, a duration, a time of day alone or a placeholder, since those are no mistakes. */
export function asStamp(value: unknown): string | undefined {
  const time = readTime(value);
  if (typeof value !== "string") return time;
  const text = value.trim().slice(0, LONGEST_STAMP);
  // One such as 25/03/2026 stays as it is, to show the order of the others.
  if (time) return /^\d\d?[-/]\d/.test(text) ? text : time;
  const isNoDate = /^([-+]?[\d.,]* ?[a-zµ]{0,7}|n\/a)$/i.test(text) || parseClock(text) !== undefined;
  return isNoDate || parseTime(text) !== undefined ? undefined : text;
}

/** When a message was said, by the usual names. */
export function findStamp(record: unknown, depth = 0): string | undefined {
  if (!isObject(record)) return undefined;
  const handed = (record as { [STAMP]?: string })[STAMP];
  if (handed) return handed;
  const own = dayAndClock(record) ?? findField(record, SAID_AT, (value) => readTime(value) && asStamp(value))?.value;
  if (own) return own;
  for (const pocket of depth < 2 ? POCKETS : []) {
    const inner = findStamp(record[pocket], depth + 1);
    if (inner) return inner;
  }
  return findField(record, SAID_AT, asStamp)?.value;
}

export function stamped(record: JsonObject, stamp: string | undefined): JsonObject {
  return stamp ? { ...record, [STAMP]: stamp } : record;
}

function dayAndClock(record: JsonObject): string | undefined {
  const day = findField(record, DAY, (value) => (/^[\w ,./-]{6,30}$/.test(asName(value) ?? "") ? value : undefined));
  const clock =
    day && findField(record, SAID_AT, (value) => (parseClock(asName(value) ?? "") === undefined ? undefined : value));
  return clock && asStamp(`${day?.value} ${clock.value}`);
}
