import { groups } from "d3-array";
import type { Concentration } from "./finding";

export const FEWEST_UNITS = 5;
const MOST_VALUES = 20;

/** What is counted as flagged or not: a conversation, or some of its agents. */
export interface Unit {
  /** The place of its case. */
  at: number;
  /** Whose flags count, if not everyone's. */
  agents?: number[];
  /** Units of one block are not independent. */
  block: number | string;
  /** Only units of one band are compared. */
  band?: number;
}

/** Part of a dataset, to be compared with the rest of `units`. */
export interface Place {
  kind: Concentration["place"];
  unit: Concentration["unit"];
  units: Unit[];
  inside: boolean[];
  /** A metadata key, or the role whose models are compared. */
  key?: string;
  value: string;
  filter: Record<string, string>;
  /** The rest, if it is a place too. */
  rest?: Pick<Place, "value" | "filter">;
}

/** A place for each common value. Two values make one comparison, and so one place. */
export function placesByValue(
  shared: Pick<Place, "kind" | "unit" | "key">,
  units: (Unit & { value: string })[],
  filterFor: (value: string) => Place["filter"],
): Place[] {
  const values = groups(units, ({ value }) => value).sort(([a, x], [b, y]) => y.length - x.length || (a < b ? -1 : 1));
  const other = values.length === 2 ? values[1]?.[0] : undefined;
  return values
    .slice(0, other === undefined ? MOST_VALUES : 1)
    .map(([value]) => ({
      ...shared,
      units,
      inside: units.map((unit) => unit.value === value),
      value,
      filter: filterFor(value),
      rest: other === undefined ? undefined : { value: other, filter: filterFor(other) },
    }))
    .filter(hasTwoSides);
}

export function hasTwoSides({ inside }: Place): boolean {
  const size = inside.filter(Boolean).length;
  return Math.min(size, inside.length - size) >= FEWEST_UNITS;
}

/** The most frequent values, the commonest first. */
export function commonest(values: string[], most: number): string[] {
  return groups(values, String)
    .sort(([a, x], [b, y]) => y.length - x.length || (a < b ? -1 : 1))
    .slice(0, most)
    .map(([value]) => value);
}
