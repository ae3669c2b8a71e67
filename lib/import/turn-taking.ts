import { pairs, sum } from "d3-array";

export function changes(values: unknown[]): number {
  return sum(pairs(values), ([before, after]) => Number(before !== after));
}

/** Whether a value comes back after another, as a speaker's name does and a title does not. */
export function comesBack(values: string[]): boolean {
  return changes(values) >= Math.max(2, new Set(values).size);
}
