import { rollup, sum } from "d3-array";
import { type Uncertain, wilsonShare, Z95 } from "./intervals";

/** The turn of a conversation's first flag, or its last turn if it has none, where it is censored. */
export interface Onset {
  turn: number;
  flagged: boolean;
  /** How many conversations this stands for, if not one. */
  count?: number;
}

export interface OnsetStep {
  turn: number;
  atRisk: number;
  /** The chance of having been flagged by this turn. */
  share: Uncertain;
}

/** One minus the Kaplan–Meier curve, at each turn from 1, with Greenwood's variance on the log-log scale. */
export function onsetCurve(onsets: Onset[], efficiency = 1): OnsetStep[] {
  const total = (some: Onset[]) => sum(some, ({ count = 1 }) => count);
  const ending = rollup(
    onsets,
    (all) => ({ all: total(all), flagged: total(all.filter((each) => each.flagged)) }),
    (each) => each.turn,
  );
  const steps: OnsetStep[] = [];
  let survival = 1;
  let greenwood = 0;
  for (let turn = 1, atRisk = total(onsets); atRisk > 0; turn++) {
    const { all = 0, flagged = 0 } = ending.get(turn) ?? {};
    survival *= 1 - flagged / atRisk;
    greenwood += flagged / (atRisk * (atRisk - flagged));
    steps.push({ turn, atRisk, share: shareFlagged(survival, greenwood / efficiency, atRisk * efficiency) });
    atRisk -= all;
  }
  return steps;
}

function shareFlagged(survival: number, greenwood: number, atRisk: number): Uncertain {
  // At 0 and 1 Greenwood's interval has no width, which would claim certainty.
  if (survival === 0 || survival === 1) return wilsonShare(1 - survival, atRisk);
  return (z = Z95) => {
    const stretch = Math.exp((z * Math.sqrt(greenwood)) / Math.log(survival));
    return { value: 1 - survival, low: 1 - survival ** stretch, high: 1 - survival ** (1 / stretch) };
  };
}
