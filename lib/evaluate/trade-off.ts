import { groups, max, range, sum } from "d3-array";
import { addUp, type Confusion, confusionOf, precision, recall } from "@/lib/stats/accuracy";
import { percentileInterval, resampleStrata } from "@/lib/stats/bootstrap";
import { type Estimate, wilson } from "@/lib/stats/intervals";
import type { ComparedTurn } from "./compare";

const THRESHOLDS = range(1, 100).map((step) => step / 100);

/** A conversation whose turns people have judged. `weight` is how many conversations it stands for. */
export interface Judged {
  turns: ComparedTurn[];
  weight: number;
  stratum: number;
}

/** A run's precision and recall, and what they would be at other thresholds. `complete` says that misses can be seen. */
export function tradeOff(conversations: Judged[], { complete }: { complete: boolean }) {
  const units = conversations.map((each) => ({
    ...each,
    ...addUp(each.turns.map((turn) => confusionOf(turn.flagged, turn.positive, each.weight))),
  }));
  const flagged = units.filter((unit) => unit.hits + unit.falseAlarms > 0);
  const failing = units.filter((unit) => unit.hits + unit.misses > 0);
  const turns = conversations.flatMap((each) => each.turns);

  const curve = THRESHOLDS.map((threshold) => {
    const total = addUp(conversations.map((each) => confusionAt(threshold, each)));
    return { threshold, precision: precision(total), recall: complete ? recall(total) : null };
  });
  return {
    conversations: conversations.length,
    flags: turns.filter((turn) => turn.flagged).length,
    positives: turns.filter((turn) => turn.positive).length,
    precision: estimate(precision, units, effectiveSize(flagged, flagged)),
    recall: complete ? estimate(recall, units, effectiveSize(failing, units)) : null,
    curve,
  };
}

/** It runs for every turn at every threshold, so it makes no object for each. */
function confusionAt(threshold: number, { turns, weight }: Judged): Confusion {
  const total = { hits: 0, falseAlarms: 0, misses: 0 };
  for (const { score, positive } of turns) {
    if (score >= threshold) total[positive ? "hits" : "falseAlarms"] += weight;
    else if (positive) total.misses += weight;
  }
  return total;
}

/** How many observations `counted` is worth, given that one more could have weighed as much as any `possible` one. */
function effectiveSize(counted: Judged[], possible: Judged[]): number {
  return sum(counted, (unit) => unit.weight) / (max(possible, (unit) => unit.weight) ?? 1);
}

/** The wider of a bootstrap and a Wilson interval: a bootstrap that saw no mistake would claim certainty. */
function estimate(
  measure: (total: Confusion) => number | null,
  units: (Judged & Confusion)[],
  size: number,
): Estimate | null {
  const value = measure(addUp(units));
  const floor = value === null ? null : wilson(value * size, size);
  if (value === null || !floor) return null;
  const strata = groups(units, (unit) => unit.stratum).map(([, members]) => members);
  const { low, high } = percentileInterval(resampleStrata(strata, (sample) => measure(addUp(sample))));
  return { value, low: Math.min(low, floor.low), high: Math.max(high, floor.high) };
}
