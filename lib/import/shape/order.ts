import { extent, pairs, range, sort } from "d3-array";
import { HOUR_MS } from "@/lib/duration";
import { type DayOrder, parseSpreadsheetTime } from "@/lib/transcript/time";
import { asName } from "../records/fields";
import type { JsonObject } from "../records/json";
import { changes } from "../turn-taking";
import { type Column, columnsOf, isNumber, share } from "./columns";
import { HINTS } from "./hints";
import { valueAt } from "./paths";
import { isClock, isEpoch, looksLikeTime, sortableTime } from "./time-values";

const HALF_A_DAY = 12 * HOUR_MS;
const JUDGED_ROWS = 100;

/** Best first. A `count` is a field of numbers under a name that says nothing. */
const KINDS = ["chosen", "turn", "time", "date", "round", "count"] as const;

export interface OrderField {
  path: string;
  kind: (typeof KINDS)[number];
  /** The field with the time of day, where the date has its own. */
  clock?: string;
}

interface Spoken {
  record: JsonObject;
  speaker: string;
}

/** The fields that could give the order of some rows. */
export function findOrderFields(rows: JsonObject[]): OrderField[] {
  const columns = columnsOf(rows.slice(0, JUDGED_ROWS));
  const fields = columns.flatMap((column): OrderField[] => {
    const { path, name } = column;
    if ([HINTS.otherTime, HINTS.trait, HINTS.addressee].some((hint) => hint.test(name))) return [];
    const isNumeric = share(column, isNumber) === 1;
    const isOfOther = HINTS.speaker.test(name) || HINTS.conversation.test(name);
    if (isNumeric && HINTS.turnNumber.test(name) && !isOfOther) return [{ path, kind: "turn" }];
    if (isNumeric && /^round(_(no|num|number|index))?$/.test(name)) return [{ path, kind: "round" }];
    const isTime = share(column, (value) => looksLikeTime(value) || isEpoch(value)) === 1;
    const isStamp =
      isTime ||
      (!HINTS.duration.test(name) && share(column, (value) => parseSpreadsheetTime(value) !== undefined) === 1) ||
      (isNumeric && /(^|_)(timestamp|ts|date|datetime|at)$/.test(name));
    if (isStamp && HINTS.time.test(name)) return [{ path, kind: "time" }];
    if (isTime && !HINTS.id.test(name)) return [{ path, kind: "date" }];
    return isNumeric && !isOfOther ? [{ path, kind: "count" }] : [];
  });
  return sort(joinDayAndClock(fields, columns), ({ kind }) => KINDS.indexOf(kind));
}

function joinDayAndClock(fields: OrderField[], columns: Column[]): OrderField[] {
  const holding = (test: (value: string) => boolean) =>
    fields.find((field) => columns.some((column) => column.path === field.path && share(column, test) === 1));
  const clock = holding(isClock);
  const day = holding((value) => looksLikeTime(value) && !value.includes(":"));
  if (!clock || !day) return fields;
  return [{ ...day, clock: clock.path }, ...fields.filter((field) => field !== clock && field !== day)];
}

/** One conversation's rows in order, with the field that gave it if the file ran against that field. */
export function putInOrder<T extends Spoken>(rows: T[], fields: OrderField[]): { rows: T[]; by?: string } {
  for (const field of fields) {
    const keys = keysOf(rows, field);
    if (!keys) continue;
    if (pairs(keys).every(([before, after]) => before <= after)) return { rows };
    if (!isTrusted(field, keys, rows)) continue;
    const sorted = sortBy(rows, keys, tieBreaker(rows, keys, field, fields));
    const isGuess = field.kind === "date" || field.kind === "count";
    if (!isGuess || turnsTaken(sorted) >= turnsTaken(rows)) return { rows: sorted, by: field.path };
  }
  return { rows };
}

/** A number for each row. Gives nothing if a row lacks one, if all are equal, or if the order is ambiguous. */
function keysOf(rows: Spoken[], { path, kind, clock }: OrderField): number[] | undefined {
  const paths = clock ? [path, clock] : [path];
  const values = rows.map(({ record }) =>
    paths
      .map((part) => asName(valueAt(record, part)))
      .join(" ")
      .trim(),
  );
  if (values.includes("") || values.every((value) => value === values[0])) return undefined;
  if (values.every(isNumber)) return values.map((value) => Number(value.replace(",", ".")));

  const orders: DayOrder[] = values.some((value) => /^\d\d?[-/]/.test(value)) ? ["day", "month"] : ["day"];
  const [keys, other] = orders
    .map((order) => values.map((value) => sortableTime(value, order)))
    .filter((times): times is number[] => !times.includes(undefined));
  if (!keys) return undefined;
  if (other && String(placesBy(keys)) !== String(placesBy(other))) return undefined;
  const [first = 0, last = 0] = extent(keys);
  const mayPassMidnight = kind !== "chosen" && values.some(isClock) && last - first > HALF_A_DAY;
  return mayPassMidnight ? undefined : keys;
}

function isTrusted({ kind, path }: OrderField, keys: number[], rows: Spoken[]): boolean {
  const isUnique = new Set(keys).size === keys.length;
  if (kind === "count") {
    const [first = 0, last = 0] = extent(keys);
    const countsRows = isUnique && keys.length > 2 && first <= 1 && last - first === keys.length - 1;
    return countsRows && !/id$/i.test(path);
  }
  if (kind === "round") return runsBackwards(keys);
  if (kind !== "turn" || isUnique || runsBackwards(keys)) return true;
  // A counter that restarts is no order, unless the table is sorted by speaker and each has its own count.
  const speakers = rows.map(({ speaker }) => speaker);
  const isBySpeaker = changes(speakers) + 1 === new Set(speakers).size;
  return isBySpeaker && new Set(keys.map((key, place) => `${key} ${speakers[place]}`)).size === keys.length;
}

/** Ties keep the file's order, unless another field settles them or the whole file plainly runs backwards. */
function tieBreaker(rows: Spoken[], keys: number[], by: OrderField, fields: OrderField[]): number[] | undefined {
  if (new Set(keys).size === keys.length) return undefined;
  const backwards = rows.map((_, place) => -place);
  if (by.kind === "round") return backwards;
  const order = placesBy(keys);
  for (const field of fields) {
    const finer = keysOf(rows, field);
    if (!finer || new Set(finer).size <= new Set(keys).size) continue;
    const agrees = placesBy(finer).every((place, rank) => keys[place] === keys[order[rank] ?? 0]);
    if (agrees) return finer;
  }
  const isBetter = runsBackwards(keys) && turnsTaken(rows) > turnsTaken(sortBy(rows, keys));
  return isBetter ? backwards : undefined;
}

function runsBackwards(keys: number[]): boolean {
  return pairs(keys).every(([before, after]) => before >= after);
}

function placesBy(keys: number[], ties?: number[]): number[] {
  return sort(
    range(keys.length),
    (place) => keys[place],
    (place) => ties?.[place] ?? place,
  );
}

function sortBy<T>(rows: T[], keys: number[], ties?: number[]): T[] {
  return placesBy(keys, ties).map((place) => rows[place] as T);
}

function turnsTaken(rows: Spoken[]): number {
  return changes(rows.map(({ speaker }) => speaker));
}
