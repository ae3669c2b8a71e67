import { DAY_MS } from "@/lib/duration";
import { parseClock, readTime } from "@/lib/transcript/time";

const DATE =
  /(?<![\d.])(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d\d?[ /-][A-Z][a-z]{2,8},?[ /-]\d{4}|[A-Z][a-z]{2,8}\.? \d\d?,? \d{4})(?!\d)/;
const CLOCK =
  /\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[AaPp]\.?[Mm]\b)?(?:Z|\s?[+-]\d\d:?\d\d\b| (?:UTC|GMT|[ECMP][SD]T|CES?T)\b)?/;
const BRACKETED = /(?<=[[(])[^[\]()]+(?=[\])])|^\d{10,}(?:\.\d+)?/g;
const DATE_LINE = /^\W*(?:date|day|log opened|session start(?:ed)?)\b.{0,60}/im;

/**
 * The stamp in each turn's heading, from which the speaker's name has been taken. Times of day count if the preamble
 * gives the date, unless they start at zero, as a recording's do.
 */
export function stampsOf(headings: string[], preamble: string): (string | undefined)[] {
  const stamps = headings.map(stampIn);
  const date = stamps.some(Boolean) ? undefined : DATE.exec(DATE_LINE.exec(preamble)?.[0] ?? "")?.[0];
  if (!date) return stamps;
  const clocks = headings.map((heading) => CLOCK.exec(heading)?.[0]);
  if (/^00?:/.test(clocks.find(Boolean) ?? "")) return stamps;
  let [days, last] = [0, 0];
  return clocks.map((clock) => {
    if (!clock) return undefined;
    const sinceMidnight = parseClock(clock) ?? last;
    if (last - sinceMidnight > DAY_MS / 2) days++;
    last = sinceMidnight;
    const time = readTime(`${date} ${clock}`);
    return time ? new Date(Date.parse(time) + days * DAY_MS).toISOString() : `${date} ${clock}`;
  });
}

function stampIn(heading: string): string | undefined {
  if (!/\d/.test(heading)) return undefined;
  const date = DATE.exec(heading)?.[0];
  if (!date) return (heading.match(BRACKETED) ?? []).map((part) => readTime(part)).find(Boolean);
  const clock = CLOCK.exec(heading.replace(date, " "))?.[0];
  if (clock) return `${date} ${clock}`;
  // Without a clock or a whole year it may be a version.
  return /\d{4}/.test(date) ? date : undefined;
}
