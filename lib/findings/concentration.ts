import { clip, percent } from "@/lib/display";
import type { Case } from "./case";
import type { Concentration } from "./finding";
import type { Place } from "./place";
import { capital } from "./rate";
import { ratesOf, type Tested } from "./search";
import { nameOf } from "./who";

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
  const wantsLess = place.kind === "metadata" && vanishes(Math.min(inside, outside), Math.max(inside, outside));
  if (inside < outside === wantsLess) return tested;
  return {
    ...tested,
    place: { ...place, ...place.rest, rest: { value: place.value, filter: place.filter } },
    table: { ...table, inside: table.size - table.inside, both: table.hits - table.both },
  };
}

const quoted = (value: string) => (/^(-?[\d.]+( or (less|more))?|true|false)$/.test(value) ? value : `“${value}”`);
const keyInWords = (key = "") => clip(key.replaceAll("_", " "), 40);

function where({ kind, key, value, unit }: Place, cases: Case[]): string {
  if (kind === "tool") return `where ${value} is called`;
  if (kind === "role") return `for ${nameOf(cases, value)}`;
  if (kind !== "model") return `where ${keyInWords(key)} is ${quoted(value)}`;
  return `${unit === "agent" ? "for agents " : ""}on ${clip(value, 60)}`;
}

function elsewhere({ kind, rest, unit }: Place, cases: Case[]): string {
  if (kind === "tool") return "where it is not";
  if (kind === "role") return `for ${rest ? nameOf(cases, rest.value) : "the other agents"}`;
  if (kind === "model") return `${unit === "agent" ? "for their peers " : ""}on ${rest ? clip(rest.value, 60) : "other models"}`;
  return rest ? `where it is ${quoted(rest.value)}` : "elsewhere";
}

export function describeConcentration(tested: Tested, cases: Case[], name: string): Concentration {
  const { label, place, table, p } = facing(tested);
  const [inside, outside] = ratesOf(table);
  const less = table.both === 0 ? "is never flagged" : vanishes(inside, outside) ? "nearly vanishes" : "is less common";
  const verb = inside > outside ? "is more common" : less;
  // Only the role's own flags are counted, so the sentence must not read as if it were of the whole conversation.
  const subject = place.kind === "model" && place.key ? `${name} by ${nameOf(cases, place.key)}` : name;
  const counted = place.unit === "agent" ? `${place.kind === "role" ? "its" : "their"} conversations` : "conversations";
  return {
    kind: "concentration",
    label,
    sentence: `${capital(subject)} ${verb} ${where(place, cases)}: ${percent(inside)} of ${counted}, against ${percent(outside)} ${elsewhere(place, cases)}.`,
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
export function nearlyAll(tested: Tested, cases: Case[], flagged: number): string | undefined {
  const { place, table } = facing(tested);
  if (place.unit === "agent" || table.both < NEARLY_ALL * flagged || table.inside > (2 / 3) * table.size) return undefined;
  const at = place.kind === "model" ? "on one model" : where(place, cases);
  return `${table.both === flagged ? "All" : "Nearly all"} are ${at}.`;
}
