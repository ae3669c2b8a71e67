import { DAY_MS } from "@/lib/duration";
import { parseTime } from "./time";

/** As people write it. A day includes the whole of it, and a `to` with a time of day is the first moment left out. */
export interface Period {
  from?: string;
  to?: string;
  /** Of days, and of times that have no offset. UTC if there is none. */
  zone?: string;
}

export const PERIOD_KEYS = ["from", "to", "zone"];
export const BOUND_ADVICE = "Write a day as 2026-03-01, or a time as 2026-03-01T09:30:00Z.";
export const ZONE_ADVICE = "Name a time zone, such as Europe/Paris.";

const BOUND = /^[12]\d{3}-\d\d-\d\d(?<clock>[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?<offset>Z|[+-]\d\d:?\d\d)?)?$/;

export function isBound(text: string): boolean {
  return BOUND.test(text) && parseTime(text) !== undefined;
}

export function isDay(bound: string): boolean {
  return !bound.includes(":");
}

export function isZone(zone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: zone }));
  } catch {
    return false;
  }
}

/** The period in a page's address, less what is not valid. */
export function periodIn(search: Pick<URLSearchParams, "get">): Record<string, string> {
  const pairs = PERIOD_KEYS.map((key) => [key, search.get(key) ?? ""] as const);
  return Object.fromEntries(pairs.filter(([key, value]) => (key === "zone" ? isZone : isBound)(value)));
}

/** The first moment in a period, and the first after it. Its bounds have passed `isBound`. */
export function momentsOf({ from, to, zone }: Period): { start?: Date; end?: Date } {
  const moment = (bound: string, ifDay: number) => {
    const { clock, offset } = BOUND.exec(bound)?.groups ?? {};
    const written = (parseTime(bound) as number) + (clock ? 0 : ifDay);
    return new Date(offset || !zone ? written : inZone(written, zone));
  };
  return { start: from ? moment(from, 0) : undefined, end: to ? moment(to, DAY_MS) : undefined };
}

/** The first moment at which a zone's clocks show this time. If they skip it, the moment that they would have. */
export function inZone(onClock: number, zone: string): number {
  const before = onClock - offsetAt(onClock - DAY_MS, zone);
  const after = onClock - offsetAt(onClock + DAY_MS, zone);
  return [before, after].find((time) => time + offsetAt(time, zone) === onClock) ?? before;
}

/** Making one takes far longer than using it. Zones are named in any case, so the key is in one. */
const offsetFormats = new Map<string, Intl.DateTimeFormat>();

export function offsetAt(time: number, timeZone: string): number {
  const key = timeZone.toLowerCase();
  const format = offsetFormats.get(key) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  offsetFormats.set(key, format);
  const name = format.format(time);
  const [, sign, hours = 0, minutes = 0] = /GMT([+−-])(\d\d):(\d\d)/.exec(name) ?? [];
  return (sign === "+" ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}
