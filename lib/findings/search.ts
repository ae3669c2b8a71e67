import { groups } from "d3-array";
import { exactTest, excess, smallestP, type Table, taroneDivisor } from "@/lib/stats/exact";
import { modelPlaces, rolePlaces } from "./agent-places";
import type { Case } from "./case";
import { metadataPlaces, toolPlaces } from "./conversation-places";
import type { Place, Unit } from "./place";
import { findScenarios } from "./scenarios";
import { addTo, emptyTable, strataOf } from "./tables";

/** The chance of any false concentration in a dataset. */
const LEVEL = 0.05;
/** A second place for a label must pass this, with the first held fixed. */
const LEVEL_OF_SECOND = 0.005;
/** A difference that is sure but smaller than these is not worth a sentence. */
const LEAST_RATIO = 1.25;
const LEAST_GAP = 0.01;
const MOST_OF_A_LABEL = 4;
/** Two places say the same thing if they disagree on no more than this share of the smaller side. */
const MOST_DISAGREEMENT = 0.1;

export interface Tested {
  label: string;
  place: Place;
  hits: boolean[];
  /** The plain counts, as they are shown. */
  table: Table;
  z: number;
  p: number;
}

/** Where each label is more or less common than chance allows. Each label's places come strongest first. */
export function search(cases: Case[], labels: string[]) {
  const scenarios = findScenarios(cases);
  // Of places that say the same thing, the first in this order is the one named.
  const places = distinct([modelPlaces, metadataPlaces, toolPlaces, rolePlaces].flatMap((of) => of(cases, scenarios)));
  const tests = groups(places, ({ units }) => units).flatMap(([units, own]) =>
    labels.flatMap((label) => {
      const hits = units.map(({ at, agents }) =>
        (cases[at]?.flags ?? []).some((flag) => flag.label === label && (agents?.includes(flag.agent) ?? true)),
      );
      return own.map((place) => ({ label, place, hits, strata: strataOf(place, hits, ({ band = 0 }) => band) }));
    }),
  );
  const smallest = tests.map(({ strata }) => smallestP(strata));
  const divisor = taroneDivisor(smallest, LEVEL);
  const passed = tests.flatMap(({ strata, ...test }): Tested[] => {
    const table = emptyTable();
    for (const [at, hit] of test.hits.entries()) addTo(table, test.place.inside[at], hit);
    const z = excess(strata);
    const p = isWorthSaying(table, z) ? exactTest(strata) * divisor : 1;
    return p <= LEVEL ? [{ ...test, table, z, p }] : [];
  });
  return {
    found: groups(passed, ({ label }) => label).flatMap(([, own]) => withoutRepeats(own)),
    comparisons: tests.length,
    /** Whether any comparison could have passed, however the flags fell. */
    couldTell: smallest.some((p, at) => p <= LEVEL / divisor && tests[at]?.place.kind !== "role"),
    /** Roles alone are no search worth telling of: a rate already says who. */
    hasPlaces: places.some(({ kind }) => kind !== "role"),
    scenarioKey: scenarios.key,
  };
}

export const ratesOf = ({ size, inside, hits, both }: Table) =>
  [both / inside, (hits - both) / (size - inside)] as const;

/** The plain rates must also lean the way that the test does, or the sentence would contradict it. */
function isWorthSaying(table: Table, z: number): boolean {
  const [inside, outside] = ratesOf(table);
  const [high, low] = z > 0 ? [inside, outside] : [outside, inside];
  return high >= LEAST_RATIO * low && high - low >= LEAST_GAP;
}

/** Keys that split the conversations alike are one comparison. */
function distinct(places: Place[]): Place[] {
  const seen = new Set<string>();
  return places.filter(({ units, inside, kind }) => {
    if (kind !== "metadata" && kind !== "outcome") return true;
    const split = units.map(({ at }, place) => (inside[place] === inside[0] ? at : ~at)).join();
    return !seen.has(split) && seen.add(split);
  });
}

const sidesOf = ({ units, inside }: Place) => new Map(units.map(({ at }, place) => [at, inside[place]]));

function saysTheSame(a: Place, b: Place): boolean {
  if (a.unit === "agent" || b.unit === "agent") return a === b;
  const sides = sidesOf(a);
  const [alike, unlike] = [true, false].map(
    (same) => b.units.filter(({ at }, place) => sides.get(at) === (b.inside[place] === same)).length,
  );
  const smallerSide = Math.min(...[true, false].map((side) => a.inside.filter((each) => each === side).length));
  return (
    Math.max(a.units.length, b.units.length) - Math.max(alike ?? 0, unlike ?? 0) <= MOST_DISAGREEMENT * smallerSide
  );
}

/** Drops each place that a stronger one explains. */
function withoutRepeats(passed: Tested[]): Tested[] {
  const kept: Tested[] = [];
  for (const strongest of passed.toSorted((a, b) => Math.abs(b.z) - Math.abs(a.z))) {
    if (kept.length === MOST_OF_A_LABEL) break;
    const alike = passed.filter(({ place }) => saysTheSame(place, strongest.place));
    // The tool that comes with a label says more than the one that it goes without.
    const tested = alike.find(({ place, z }) => place.kind !== "tool" || z > 0) ?? strongest;
    if (addsTo(kept, tested)) kept.push(tested);
  }
  return kept;
}

function addsTo(kept: Tested[], { place, hits, z }: Tested): boolean {
  if (
    kept.some(
      ({ place: earlier }) => earlier.kind === place.kind && earlier.key === place.key && place.unit === "agent",
    )
  )
    return false;
  const earlier = kept.filter((each) => each.place.unit === "conversation").map((each) => sidesOf(each.place));
  if (earlier.length === 0) return true;
  const bandOf = ({ at, band = 0 }: Unit) => earlier.reduce((all, sides) => 2 * all + (sides.get(at) ? 1 : 0), band);
  const strata = strataOf(place, hits, bandOf);
  return excess(strata) * z > 0 && exactTest(strata) <= LEVEL_OF_SECOND;
}
