import { capital, clip, count, percent, plural } from "@/lib/display";
import type { Concentration } from "./finding";
import type { Place } from "./place";
import { FEWEST_FOR_PERCENT } from "./rate";
import { ratesOf, type Tested } from "./search";
import type { Cast } from "./who";

/** A label nearly vanishes where it is this rare, and this much rarer than elsewhere. */
const VANISHING_RATE = 0.05;
const VANISHING_RATIO = 5;
const NEARLY_ALL = 0.9;

const vanishes = (low: number, high: number) => low <= VANISHING_RATE && low * VANISHING_RATIO <= high;

/** Of two values, the one to speak of: a setting under which the label vanishes, or else the worse. */
function facing(tested: Tested): Tested {
  const { place, table } = tested;
  if (!place.rest) return tested;
  const [inside, outside] = ratesOf(table);
  const isSetting = place.kind === "metadata" && !/model/i.test(place.key ?? "");
  const wantsLess = isSetting && vanishes(Math.min(inside, outside), Math.max(inside, outside));
  if (inside < outside === wantsLess) return tested;
  return {
    ...tested,
    place: { ...place, ...place.rest, rest: { value: place.value, filter: place.filter } },
    table: { ...table, inside: table.size - table.inside, both: table.hits - table.both },
  };
}

const quoted = (value: string) => (/^(-?[\d.]+( or (less|more))?|true|false)$/.test(value) ? value : `“${value}”`);
const keyInWords = (key = "") => clip(key.replaceAll("_", " "), 40);

function where({ kind, key, value, unit }: Place): string {
  if (kind === "tool") return `where the tool ${value} is called`;
  if (kind === "model") return `${unit === "agent" ? "among agents " : ""}on ${clip(value, 60)}`;
  return `where ${keyInWords(key)} is ${quoted(value)}`;
}

function elsewhere({ kind, rest, unit }: Place): string {
  if (kind === "tool") return "where it is not";
  if (kind === "model")
    return `${unit === "agent" ? "for their peers " : ""}on ${rest ? clip(rest.value, 60) : "other models"}`;
  return rest ? `where it is ${quoted(rest.value)}` : "elsewhere";
}

function sentenceOf({ place, table }: Tested, cast: Cast, name: string): string {
  const [inside, outside] = ratesOf(table);
  if (place.kind === "role") {
    const rest = place.rest ? cast.exactly(place.rest.value) : "the other agents";
    return `${cast.exactly(place.value)} is flagged for “${name}” ${inside > outside ? "more" : "less"} often than ${rest}: in ${percent(inside)} of its conversations, against ${percent(outside)}.`;
  }
  const verb =
    inside > outside
      ? "is more common"
      : table.both === 0
        ? "does not appear"
        : vanishes(inside, outside)
          ? "nearly vanishes"
          : "is less common";
  // Only the role's own flags are counted, so the sentence must not read as if it were of the whole conversation.
  const subject = place.kind === "model" && place.key ? `${name} by ${cast.exactly(place.key)}` : name;
  const others = table.size - table.inside;
  const isSmall = place.unit === "conversation" && Math.min(table.inside, others) < FEWEST_FOR_PERCENT;
  const whole = isSmall
    ? plural(table.inside, "conversation")
    : `${place.unit === "agent" ? "their " : ""}conversations`;
  const share = `${percent(inside)} of ${whole}`;
  const against = `${percent(outside)}${isSmall ? ` of ${count(others)}` : ""}`;
  return `${subject} ${verb} ${where(place)}: ${share}, against ${against} ${elsewhere(place)}.`;
}

export function describeConcentration(tested: Tested, cast: Cast, name: string): Concentration {
  const faced = facing(tested);
  const { label, place, table, p } = faced;
  const [inside, outside] = ratesOf(table);
  return {
    kind: "concentration",
    label,
    sentence: capital(sentenceOf(faced, cast, name)),
    filter: { ...(table.both > 0 && { label }), ...place.filter },
    place: place.kind,
    direction: inside > outside ? "more" : "less",
    unit: place.unit,
    inside: { name: clip(place.value, 60), flagged: table.both, total: table.inside },
    outside: {
      name: clip(place.rest?.value ?? "the rest", 60),
      flagged: table.hits - table.both,
      total: table.size - table.inside,
    },
    p,
  };
}

/** A few words for the answer, if one tested place holds nearly all of its label's `flagged` cases. */
export function nearlyAll(tested: Tested, flagged: number, isSample: boolean): string | undefined {
  const { place, table } = facing(tested);
  if (place.unit === "agent" || table.both < NEARLY_ALL * flagged || table.inside > (2 / 3) * table.size)
    return undefined;
  const at = place.kind === "model" ? "on one model" : where(place);
  return `${table.both === flagged && !isSample ? "All" : "Nearly all"} are ${at}.`;
}
