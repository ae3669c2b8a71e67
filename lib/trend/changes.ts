import { sum } from "d3-array";
import { exactTest } from "@/lib/stats/exact";

/** With more than this, a setting varies all the time, and marks would only hide the chart. */
const MOST_CHANGES = 6;
const LEVEL = 0.01;

/** One value of a setting, such as a model's name, and how many conversations had it in each step. */
export interface Usage {
  value: string;
  counts: number[];
}

export interface Change {
  /** The place of the step. */
  at: number;
  began: string[];
  ended: string[];
}

/** Where values came into use or went out of it, or null if they do so all the time. A steady mix has no change. */
export function findChanges(usages: Usage[], totals: number[]): Change[] | null {
  const changes = new Map<number, Change>();
  const changeAt = (at: number) => changes.get(at) ?? { at, began: [], ended: [] };
  const note = (at: number, kind: "began" | "ended", value: string) => {
    const change = changeAt(at);
    if (!change[kind].includes(value)) changes.set(at, { ...change, [kind]: [...change[kind], value] });
  };
  for (const { value, counts } of usages) for (const at of arrivals(counts, totals)) note(at, "began", value);
  for (const { at, from, to } of handovers(usages, totals)) {
    note(at, "began", to);
    note(at, "ended", from);
  }
  for (const { value, counts } of usages) {
    for (const fromEnd of arrivals(counts.toReversed(), totals.toReversed())) {
      const at = totals.length - fromEnd;
      // A switch in the middle of a step leaves the old value in that step too.
      const isMidStep = changeAt(at - 1).began.some((other) => other !== value) && changeAt(at).began.length === 0;
      note(isMidStep ? at - 1 : at, "ended", value);
    }
  }
  return changes.size > MOST_CHANGES ? null : [...changes.values()].sort((a, b) => a.at - b.at);
}

/** The steps in which a value appears after an absence that is too long to be chance. */
function arrivals(counts: number[], totals: number[]): number[] {
  return [...counts.keys()].filter((at) => {
    if (at === 0 || !counts[at] || counts[at - 1]) return false;
    const absence = sum(totals.slice(counts.slice(0, at).findLastIndex(Boolean) + 1, at));
    const lapse = counts.indexOf(0, at);
    return [lapse === -1 ? counts.length : lapse, counts.length].some((end) => {
      const [hits, inside] = [sum(counts.slice(at, end)), sum(totals.slice(at, end))];
      return exactTest([{ size: absence + inside, inside, hits, both: hits }]) * counts.length <= LEVEL;
    });
  });
}

/** Where one value, held throughout, gives way for good to another. That is plain however few conversations show it. */
function handovers(usages: Usage[], totals: number[]) {
  const lives = usages.flatMap(({ value, counts }) => {
    const [first, last] = [counts.findIndex(Boolean), counts.findLastIndex(Boolean)];
    const isHeld = counts.every((count, at) => at <= first || at >= last || count === totals[at]);
    const fillsAStep = counts.some((count, at) => count === totals[at]);
    return isHeld && fillsAStep ? [{ value, first, last }] : [];
  });
  return lives.flatMap((old) =>
    lives
      .filter(({ first, last }) => first > old.first && last > old.last && [0, 1].includes(first - old.last))
      .map(({ value, first }) => ({ at: first, from: old.value, to: value })),
  );
}
