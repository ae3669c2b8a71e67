import { sum } from "d3-array";

/** A value, and how many times it occurs. */
export type Weighted = [value: number, times: number];

export function weightedMean(values: Weighted[]): number | undefined {
  const size = sum(values, ([, times]) => times);
  return size > 0 ? sum(values, ([value, times]) => value * times) / size : undefined;
}

export function weightedMedian(values: Weighted[]): number | undefined {
  const size = sum(values, ([, times]) => times);
  let [passed, lower] = [0, Number.NaN];
  for (const [value, times] of values.toSorted(([a], [b]) => a - b)) {
    if (passed < size / 2) lower = value;
    passed += times;
    if (passed > size / 2) return (lower + value) / 2;
  }
  return undefined;
}
