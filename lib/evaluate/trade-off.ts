import { bisectRight, groups, max, range, sum } from "d3-array";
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

type Unit = Omit<Judged, "turns"> & Confusion;

/** Each field is named, since resampling reads objects that were made by spreading many times more slowly. */
function toUnit({ turns, weight, stratum }: Judged): Unit {
  const { hits, falseAlarms, misses } = addUp(turns.map((turn) => confusionOf(turn.flagged, turn.positive, weight)));
  return { hits, falseAlarms, misses, weight, stratum };
}

/** A run's precision and recall, and what they would be at other thresholds. `complete` says that misses can be seen. */
export function tradeOff(conversations: Judged[], { complete }: { complete: boolean }) {
  const units = conversations.map(toUnit);
  const flagged = units.filter((unit) => unit.hits + unit.falseAlarms > 0);
  const failing = units.filter((unit) => unit.hits + unit.misses > 0);
  const turns = conversations.flatMap((each) => each.turns);

  const curve = confusionsByThreshold(conversations).map((total, place) => ({
    threshold: THRESHOLDS[place] as number,
    precision: precision(total),
    recall: complete ? recall(total) : null,
  }));
  return {
    conversations: conversations.length,
    flags: turns.filter((turn) => turn.flagged).length,
    positives: turns.filter((turn) => turn.positive).length,
    precision: estimate(precision, units, effectiveSize(flagged, flagged)),
    recall: complete ? estimate(recall, units, effectiveSize(failing, units)) : null,
    curve,
  };
}

function confusionsByThreshold(conversations: Judged[]): Confusion[] {
  // Turns are weighed once, by how many of the thresholds they reach.
  const positives = new Float64Array(THRESHOLDS.length + 1);
  const negatives = new Float64Array(THRESHOLDS.length + 1);
  for (const { turns, weight } of conversations)
    for (const { score, positive } of turns)
      ((positive ? positives : negatives)[bisectRight(THRESHOLDS, score)] as number) += weight;
  return THRESHOLDS.map((_, place) => ({
    hits: sum(positives.subarray(place + 1)),
    falseAlarms: sum(negatives.subarray(place + 1)),
    misses: sum(positives.subarray(0, place + 1)),
  }));
}

/** How many observations `counted` is worth, given that one more could have weighed as much as any `possible` one. */
function effectiveSize(counted: Unit[], possible: Unit[]): number {
  return sum(counted, (unit) => unit.weight) / (max(possible, (unit) => unit.weight) ?? 1);
}

/** The wider of a bootstrap and a Wilson interval: a bootstrap that saw no mistake would claim certainty. */
function estimate(measure: (total: Confusion) => number | null, units: Unit[], size: number): Estimate | null {
  const value = measure(addUp(units));
  const floor = value === null ? null : wilson(value * size, size);
  if (value === null || !floor) return null;
  const strata = groups(units, (unit) => unit.stratum).map(([, members]) => members);
  const { low, high } = percentileInterval(resampleStrata(strata, (sample) => measure(addUp(sample))));
  return { value, low: Math.min(low, floor.low), high: Math.max(high, floor.high) };
}
