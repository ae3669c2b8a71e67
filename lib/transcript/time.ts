/** Which comes first in a date such as 03/04/2026. */
export type DayOrder = "day" | "month";

const CLOCK = String.raw`(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,:](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(.*)`;
const CLOCK_ONLY = new RegExp(`^${CLOCK}$`, "i");
const IMPOSSIBLE_CLOCK = /^(2[5-9]|[3-9]\d):|^\d+:[6-9]|^\d+:\d\d:(6[1-9]|[7-9])/;
const NUMERIC_DATE = /^(\d{4}|\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d{1,2})\.?(?:(?:[T_]|,?\s+(?:at\s+|- )?)(.+))?$/i;
const WORDED_DATE =
  /^(?:[a-z]{3,9},?\s+)?(?:(\d{1,2})(?:st|nd|rd|th)?[\s/-]+([a-z]{3,9})\.?|([a-z]{3,9})\.?\s+(\d{1,2})(?:st|nd|rd|th)?),?[\s/-]+(\d{4}|\d\d)(?:(?::|,?\s+(?:at\s+)?)(.+))?$/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** Rewritten as one of the spellings above: ISO without separators, as in a file's name, ctime's, and East Asian. */
const OTHER_SPELLINGS: [RegExp, string][] = [
  [/^(\d{4})(\d\d)(\d\d)[T_ -](\d\d):?(\d\d):?(\d\d)[.,]?(?<fraction>\d*)/, "$1-$2-$3 $4:$5:$6.$<fraction>0"],
  [/^(\d{4}-\d\d-\d\d)[T_ -](\d\d)[-.](\d\d)[-.](\d\d)/, "$1 $2:$3:$4"],
  [/^(?:[a-z]{3} )?([a-z]{3} +\d{1,2}) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$/i, "$1 $3 $2"],
  [/^(\d{4})[年년] ?(\d{1,2})[月월] ?(\d{1,2})[日일]\s*/, "$1-$2-$3 "],
];
/** Hours from UTC. IST and the like are left out, since they name several zones. CST is RFC 2822's. */
const NAMED_ZONES: Record<string, number> = {
  ...{ "": 0, Z: 0, UT: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, BST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3 },
  ...{ EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7 },
  ...{ HKT: 8, SGT: 8, JST: 9, KST: 9, AEST: 10, AEDT: 11, NZST: 12, NZDT: 13 },
};
const OFFSET = /^(?:utc|gmt)? ?([+−-])(\d{1,2}):?(\d\d)?(?: [a-z]{2,5})?$/i;
const LONGEST = 80;
const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
// Outside these a date is a placeholder, such as 1970-01-01 or 9999-12-31.
const [EARLIEST, LATEST] = [Date.UTC(1971, 0), Date.UTC(2100, 0)];

/** A log's time as ISO in UTC, or undefined if `parseTime` cannot read it. */
export function readTime(value: unknown, order?: DayOrder): string | undefined {
  return isoTime(parseTime(value, order));
}

export function isoTime(milliseconds: number | undefined): string | undefined {
  const isReal = milliseconds !== undefined && milliseconds >= EARLIEST && milliseconds < LATEST;
  return isReal ? new Date(milliseconds).toISOString() : undefined;
}

/**
 * Milliseconds since 1970, with any finer fraction. No zone means UTC. Without `order`, a date whose day and month
 * could be either way round is not read. `Date.parse` will not do: it takes almost any text with a number for a date,
 * puts the month first, and depends on the machine's zone.
 */
export function parseTime(value: unknown, order?: DayOrder): number | undefined {
  if (typeof value === "number" || typeof value === "bigint") return fromEpoch(String(value));
  if (typeof value === "object") return value === null ? undefined : fromObject(value, order);
  if (typeof value !== "string" || value.length > LONGEST) return undefined;
  const text = value.trim().replace(/\s/g, " ");
  const wrapped = /^\/Date\((\d+)(?:[+-]\d{4})?\)\/$/.exec(text)?.[1];
  if (wrapped || /^[\d.,]+(e\+?\d+)?$/i.test(text)) {
    const epoch = fromEpoch(wrapped ?? text.replace(",", "."));
    if (epoch !== undefined) return epoch;
  }
  if (order) return fromWords(text, order);
  const [dayFirst, monthFirst] = [fromWords(text, "day"), /^\d{4}/.test(text) ? undefined : fromWords(text, "month")];
  if (dayFirst === undefined || monthFirst === undefined) return dayFirst ?? monthFirst;
  return dayFirst === monthFirst ? dayFirst : undefined;
}

/** Whether it is a date, but its day and month could be either way round. */
export function isAmbiguous(value: unknown): boolean {
  return parseTime(value) === undefined && parseTime(value, "day") !== undefined;
}

/** What the dates of one log prove about their order, as 25/03/2026 does. */
export class DayOrders {
  private readonly seen = new Set<DayOrder>();

  add(value: string | undefined): void {
    if (!value || !/^\d\d?[-/]/.test(value)) return;
    const [only, other] = (["day", "month"] as const).filter((order) => parseTime(value, order) !== undefined);
    if (only && !other) this.seen.add(only);
  }

  /** Undefined also if they contradict each other. */
  get proven(): DayOrder | undefined {
    return this.seen.size === 1 ? [...this.seen][0] : undefined;
  }
}

/** Milliseconds after midnight in UTC, for a time of day with no date. */
export function parseClock(text: string): number | undefined {
  if (text.length > LONGEST) return undefined;
  const [, hours, minutes, seconds = 0, fraction = 0, half, zone = ""] = CLOCK_ONLY.exec(text) ?? [];
  const offset = offsetOf(zone);
  if (hours === undefined || offset === undefined) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  return hour * HOUR + Number(minutes) * MINUTE + Number(seconds) * 1000 + Number(`0.${fraction}e3`) - offset;
}

/** A spreadsheet's count of days, between 1982 and 2064. Only its column can tell it from any other number. */
export function parseSpreadsheetTime(value: unknown): number | undefined {
  const text = typeof value === "string" || typeof value === "number" ? String(value) : "";
  if (!/^[345]\d{4}([.,]\d+)?$/.test(text)) return undefined;
  return Date.UTC(1899, 11, 30) + Math.round((Number(text.replace(",", ".")) * DAY) / 1000) * 1000;
}

/** Seconds, milliseconds, microseconds or nanoseconds, from 2001 on. Anything smaller is a counter or a duration. */
function fromEpoch(text: string): number | undefined {
  const plain = /e/i.test(text) ? Number(text).toFixed(3) : text;
  const [, whole = "", fraction = ""] = /^(\d{10}(?:\d{3}){0,3})(?:\.(\d+))?$/.exec(plain) ?? [];
  // Moving the point in the text keeps the millisecond exact, where arithmetic on nanoseconds would not.
  const digits = `${whole}${fraction}`.padEnd(14, "0");
  const time = Number(`${digits.slice(0, 13)}.${digits.slice(13)}`);
  return time >= 1e12 && time < LATEST ? time : undefined;
}

/** Mongo's `$date` and `$numberLong`, the seconds and nanoseconds of protobuf and Firestore, and OpenTelemetry's pair. */
function fromObject(value: object, order?: DayOrder): number | undefined {
  if (value instanceof Date) return value.getTime() || undefined;
  const held = value as Record<string, unknown>;
  const inner = held.$date ?? held.$numberLong;
  if (inner !== undefined) return parseTime(inner, order);
  const pair =
    Array.isArray(value) && value.length === 2
      ? value
      : [held.seconds ?? held._seconds, held.nanos ?? held.nanoseconds ?? held._nanoseconds ?? 0];
  const [seconds, nanos] = pair.map((part) => (typeof part === "object" ? Number.NaN : Number(part))) as number[];
  const time = fromEpoch(String(seconds));
  return time === undefined || nanos === undefined || !(nanos >= 0 && nanos < 1e9) ? undefined : time + nanos / 1e6;
}

function fromWords(text: string, order: DayOrder): number | undefined {
  const date = splitDate(text, order) ?? splitDate(respelled(text), order);
  const clock = date?.clock === undefined ? 0 : parseClock(date.clock);
  if (!date || clock === undefined || IMPOSSIBLE_CLOCK.test(date.clock ?? "")) return undefined;
  const year = date.year.length > 2 ? Number(date.year) : Number(date.year) + (Number(date.year) < 70 ? 2000 : 1900);
  const midnight = new Date(Date.UTC(year, date.month - 1, date.day));
  const exists = midnight.getUTCMonth() === date.month - 1 && midnight.getUTCDate() === date.day;
  return exists && year >= 100 ? midnight.getTime() + clock : undefined;
}

function respelled(text: string): string {
  const [pattern, usual] = OTHER_SPELLINGS.find(([spelling]) => spelling.test(text)) ?? [];
  return pattern && usual ? text.replace(pattern, usual).trim() : text;
}

function splitDate(text: string, order: DayOrder) {
  const [, first, second, third = "", clock] = NUMERIC_DATE.exec(text) ?? [];
  if (first && (clock === undefined || clock.includes(":"))) {
    if (first.length === 4 || Number(first) > 31)
      return { year: first, month: Number(second), day: Number(third), clock };
    // Dots always follow the day.
    const [day, month] = order === "day" || /^\d+\./.test(text) ? [first, second] : [second, first];
    return { year: third, month: Number(month), day: Number(day), clock };
  }
  const worded = WORDED_DATE.exec(text);
  // In ctime's spelling, what follows the day is the hour and not the year.
  if (!worded || /^([a-z]+,? )?[a-z]+ +\d\d? \d\d:/i.test(text)) return undefined;
  const month = MONTHS.indexOf((worded[2] ?? worded[3] ?? "").slice(0, 3).toLowerCase()) + 1;
  return { year: worded[5] ?? "", month, day: Number(worded[1] ?? worded[4]), clock: worded[6] };
}

/** What follows an offset in brackets, as in JavaScript's and Java's spellings, only names it. */
function offsetOf(zone: string): number | undefined {
  const bare = zone.replace(/(?<=\S) ?(\(.*\)|\[.*\])$/, "");
  if (Object.hasOwn(NAMED_ZONES, bare.toUpperCase())) return (NAMED_ZONES[bare.toUpperCase()] as number) * HOUR;
  const [, sign, hours, minutes = 0] = OFFSET.exec(bare) ?? [];
  if (!sign || Number(hours) > 18) return undefined;
  return (sign === "+" ? 1 : -1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}
