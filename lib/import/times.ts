const CLOCK = String.raw`(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*([ap]m)?\s*(z|utc|gmt|(?:utc|gmt)?[+-]\d\d(?::?\d\d)?)?`;
const CLOCK_ONLY = new RegExp(`^${CLOCK}$`, "i");
const ZONED_ISO = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?(Z|[+-]\d\d:\d\d)$/;
const NUMERIC_DATE = /^(\d{4}|\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d{1,2})(?:(?:T|,?\s+)(.+))?$/;
const WORDED_DATE =
  /^(?:[a-z]{3,9},?\s+)?(?:(\d{1,2})[\s-]+([a-z]{3,9})|([a-z]{3,9})\.?\s+(\d{1,2})),?[\s-]+(\d{4}|\d\d)(?:,?\s+(?:at\s+)?(.+))?$/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const LONGEST_TIME = 48;
const HOUR = 3_600_000;

export function looksLikeTime(value: string): boolean {
  return isClock(value) || toTime(value, true) !== undefined || toTime(value, false) !== undefined;
}

/** A time of day with no date. */
export function isClock(value: string): boolean {
  return value.length <= LONGEST_TIME && CLOCK_ONLY.test(value);
}

/** Seconds, milliseconds, microseconds or nanoseconds since 1970, between 2001 and 2036. */
export function isEpoch(value: string): boolean {
  return /^(1\d|20)\d{8}(\d{3}){0,3}(\.\d+)?$/.test(value);
}

/** Days since 1900, as a spreadsheet keeps a time. */
export function isSpreadsheetTime(value: string): boolean {
  return /^[345]\d{4}([.,]\d+)?$/.test(value);
}

/**
 * Milliseconds, for comparing times. `Date.parse` will do only for ISO times with a zone: it takes almost any text
 * with a number for a date, puts the month first, and depends on the machine's zone.
 */
export function toTime(value: string, dayFirst: boolean): number | undefined {
  if (value.length > LONGEST_TIME) return undefined;
  if (ZONED_ISO.test(value)) return Date.parse(value) || undefined;
  if (isClock(value)) return sinceMidnight(value);
  const date = splitDate(value, dayFirst);
  if (!date || date.month < 1 || date.month > 12 || date.day < 1 || date.day > 31) return undefined;
  const clock = date.clock === undefined ? 0 : sinceMidnight(date.clock);
  const year = date.year < 100 ? date.year + 2000 : date.year;
  return clock === undefined ? undefined : Date.UTC(year, date.month - 1, date.day) + clock;
}

/** Undefined also where the day and the month could be either way round. */
export function unambiguousTime(value: string): number | undefined {
  const [dayFirst, monthFirst] = [toTime(value, true), toTime(value, false)];
  if (dayFirst === undefined || monthFirst === undefined) return dayFirst ?? monthFirst;
  return dayFirst === monthFirst ? dayFirst : undefined;
}

function splitDate(value: string, dayFirst: boolean) {
  const numeric = NUMERIC_DATE.exec(value);
  if (numeric) {
    const [first, second, third] = numeric.slice(1, 4).map(Number) as [number, number, number];
    const clock = numeric[4];
    if (first > 31) return { year: first, month: second, day: third, clock };
    // Dots always follow the day.
    const startsWithDay = dayFirst || /^\d+\./.test(value);
    const [day, month] = startsWithDay ? [first, second] : [second, first];
    return { year: third, month, day, clock };
  }
  const worded = WORDED_DATE.exec(value);
  if (!worded) return undefined;
  const month = MONTHS.indexOf((worded[2] ?? worded[3] ?? "").slice(0, 3).toLowerCase()) + 1;
  return { year: Number(worded[5]), month, day: Number(worded[1] ?? worded[4]), clock: worded[6] };
}

function sinceMidnight(clock: string): number | undefined {
  const [, hours, minutes, seconds = "0", half, zone = ""] = CLOCK_ONLY.exec(clock) ?? [];
  if (hours === undefined) return undefined;
  const afternoon = half?.toLowerCase() === "pm" ? 12 : 0;
  const hour = half ? (Number(hours) % 12) + afternoon : Number(hours);
  const [, sign = "+", zoneHours = "0", zoneMinutes = "0"] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  const offset = Number(`${sign}1`) * (Number(zoneHours) * HOUR + Number(zoneMinutes) * 60_000);
  return hour * HOUR + Number(minutes) * 60_000 + Number(seconds.replace(",", ".")) * 1000 - offset;
}
