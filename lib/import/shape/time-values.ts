import { type DayOrder, parseClock, parseTime } from "@/lib/transcript/time";

/** A date or a time of day in words. A bare number is none, since it may as well be an id. */
export function looksLikeTime(value: string): boolean {
  if (!/\d[^\d]+\d/.test(value) || /^\d+[.,]\d+$/.test(value)) return false;
  return sortableTime(value, "day") !== undefined || sortableTime(value, "month") !== undefined;
}

/** A time of day with no date. */
export function isClock(value: string): boolean {
  return parseClock(value) !== undefined;
}

/** Between 2001 and 2036, which leaves out most long ids. */
export function isEpoch(value: string): boolean {
  return /^(1\d|20)\d{8}(\d{3}){0,3}(\.\d+)?$/.test(value);
}

export function sortableTime(value: string, order: DayOrder): number | undefined {
  return parseClock(value) ?? parseTime(value, order);
}
