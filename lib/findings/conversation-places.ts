import { MAX_PREFIX, METADATA_PREFIX, MIN_PREFIX } from "@/lib/transcript/grouping";
import { holdsTimes } from "@/lib/transcript/start";
import { type Case, LONGEST_VALUE } from "./case";
import { commonest, hasTwoSides, type Place, placesByValue } from "./place";
import type { Scenarios } from "./scenarios";

const MOST_KEYS = 60;
const MOST_TOOLS = 30;
/** With more distinct numbers than this, a key is cut into thirds. */
const MOST_NUMBERS = 6;

const ID_KEY = /(^| )(u?u?id|seed|index|idx|hash|trial|repeat|epoch|timestamp|path|url|file|filename|notes?|at)$/;
const OUTCOME_KEY =
  /\b(completed?|success(ful)?|succeeded|reward|outcome|resolved|solved|correct|passed|score|result)\b/;

const wordsOf = (key: string) =>
  key
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.-]/g, " ")
    .toLowerCase();

export function metadataPlaces(cases: Case[], scenarios: Scenarios): Place[] {
  const keys = cases.flatMap(({ metadata }) => Object.keys(metadata));
  return commonest(keys, MOST_KEYS)
    .filter((key) => key !== scenarios.key && !ID_KEY.test(wordsOf(key)))
    .flatMap((key) => placesOfKey(cases, scenarios, key));
}

function placesOfKey(cases: Case[], scenarios: Scenarios, key: string): Place[] {
  const units = cases.flatMap(({ metadata }, at) => {
    const raw = Object.hasOwn(metadata, key) ? metadata[key] : "";
    return raw === "" ? [] : [{ at, block: scenarios.of[at] ?? at, raw, value: String(raw) }];
  });
  const shared = { kind: OUTCOME_KEY.test(wordsOf(key)) ? "outcome" : "metadata", unit: "conversation", key } as const;
  const distinct = new Set(units.map(({ value }) => value));
  if (holdsTimes(key, [...distinct])) return [];
  if (distinct.size > MOST_NUMBERS && units.every(({ raw }) => typeof raw === "number")) {
    const numbers = units.map(({ raw }) => Number(raw));
    const ascending = numbers.toSorted((a, b) => a - b);
    const third = Math.floor((numbers.length - 1) / 3);
    const low = roundedCut(ascending[third] ?? 0, (cut) => numbers.filter((each) => each <= cut).length);
    const high = roundedCut(ascending.at(-1 - third) ?? 0, (cut) => numbers.filter((each) => each >= cut).length);
    const bin = (value: string, prefix: string, cut: number, holds: (each: number) => boolean): Place => ({
      ...shared,
      units,
      inside: numbers.map(holds),
      value,
      filter: { [prefix + key]: String(cut) },
    });
    return [
      bin(`${low} or less`, MAX_PREFIX, low, (each) => each <= low),
      bin(`${high} or more`, MIN_PREFIX, high, (each) => each >= high),
    ].filter(hasTwoSides);
  }
  if (distinct.size > units.length / 2 || [...distinct].some((value) => value.length > LONGEST_VALUE)) return [];
  return placesByValue(shared, units, (value) => ({ [METADATA_PREFIX + key]: value }));
}

/** The roundest number that keeps about as many as the cut itself. */
function roundedCut(cut: number, kept: (cut: number) => number): number {
  const rounded = [2, 3, 4].map((digits) => Number(cut.toPrecision(digits)));
  return rounded.find((each) => Math.abs(kept(each) - kept(cut)) <= kept(cut) / 10) ?? cut;
}

/** A long conversation has more tools and more flags, so only those of about one length are compared. */
export function toolPlaces(cases: Case[], scenarios: Scenarios): Place[] {
  const units = cases.map(({ turns }, at) => ({
    at,
    block: scenarios.of[at] ?? at,
    band: Math.round(3 * Math.log2(turns)),
  }));
  return commonest(
    cases.flatMap(({ tools }) => tools),
    MOST_TOOLS,
  )
    .map(
      (tool): Place => ({
        kind: "tool",
        unit: "conversation",
        units,
        inside: cases.map(({ tools }) => tools.includes(tool)),
        value: tool,
        filter: { tool },
      }),
    )
    .filter(hasTwoSides);
}
