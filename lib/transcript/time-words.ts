import { isDay, momentsOf, offsetAt, type Period } from "./period";

// Put together by hand, since the server's Intl and a browser's spell the same date differently.
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** What a zone's calendar and clocks show at a moment. */
export function inWords(moment: string | Date, zone = "UTC") {
  const time = new Date(moment).getTime();
  const shown = new Date(time + offsetAt(time, zone));
  const iso = shown.toISOString();
  return {
    isoDay: iso.slice(0, 10),
    day: `${shown.getUTCDate()} ${MONTHS[shown.getUTCMonth()]} ${shown.getUTCFullYear()}`,
    minute: iso.slice(11, 16),
    second: iso.slice(11, 19),
  };
}

export function zoneName(zone = "UTC"): string {
  return zone.replaceAll("_", " ");
}

/** Such as "from 1 Mar 2026 to 7 Mar 2026". It is empty if the period has no bounds. */
export function periodWords({ from, to, zone }: Period): string {
  const { start, end } = momentsOf({ from, to, zone });
  const written = (bound: string, moment: Date) => {
    const { day, minute } = inWords(moment, zone);
    return isDay(bound) ? inWords(bound).day : `${day} ${minute}`;
  };
  const [first, last] = [from && start && written(from, start), to && end && written(to, end)];
  if (!first) return last ? `${isDay(to ?? "") ? "up to" : "before"} ${last}` : "";
  if (!last) return `from ${first}`;
  return first === last ? `on ${first}` : `from ${first} to ${last}`;
}
