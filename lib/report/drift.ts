import { max, min } from "d3-array";
import { clusteredShare } from "@/lib/stats/clusters";
import { type Estimate, wilsonShare } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { type Onset, type OnsetStep, onsetCurve } from "@/lib/stats/survival";
import { type Weighted, weightedMean, weightedMedian } from "@/lib/stats/weighted";
import type { Axis, Histogram, TurnCounts } from "./turn-counts";
import { counted, type Unit } from "./units";

const MOST_POINTS = 60;
/** Groups differ in length when one's mean is this many times another's. */
const UNEQUAL_LENGTH = 1.1;

/** Turns `from` to `to`, numbered from 1. They are one turn unless conversations are long. */
export interface CurvePoint extends Estimate {
  from: number;
  to: number;
  /** How many conversations the point rests on. */
  running: number;
}

interface Group {
  units: Unit[];
  turns: TurnCounts;
}

/** The curves and timing of a label in some groups. */
export function driftOf(groups: Group[], label: string) {
  const measured = groups.map(({ units, turns }) => {
    // Where scenarios repeat, a curve's band widens as its group's interval does.
    const { efficiency } = clusteredShare(counted(units, label));
    return { turns, efficiency, steps: onsetCurve(onsetsOf(turns, label), efficiency) };
  });
  const width = binWidth(max(groups, ({ turns }) => turns.scored.lengths.length - 1));
  return {
    conversation: driftCurves(measured, label, "conversation"),
    own: driftCurves(measured, label, "own"),
    onset: measured.map(({ steps }): CurvePoint[] =>
      steps
        .filter(({ turn }, place) => turn % width === 0 || place === steps.length - 1)
        .map(({ turn, atRisk, share }) => ({ from: 1, to: turn, running: atRisk, ...share() })),
    ),
    timing: timing(measured, label),
  };
}

interface Measured {
  turns: TurnCounts;
  efficiency: number;
  steps: OnsetStep[];
}

function onsetsOf(turns: TurnCounts, label: string): Onset[] {
  const { onsets, lengths } = turns.flagged(label);
  return [
    ...onsets.flatMap((count, turn) => ({ turn, flagged: true, count })),
    ...turns.scored.lengths.flatMap((all, turn) => ({ turn, flagged: false, count: all - (lengths[turn] ?? 0) })),
  ];
}

/** For each group, the share of conversations flagged at each place, among those with a scored turn there. */
function driftCurves(groups: Measured[], label: string, axis: Axis): CurvePoint[][] {
  const width = binWidth(max(groups, ({ turns }) => turns.scored.places[axis].last));
  return groups.map(({ turns, efficiency }) => {
    const flagged = turns.flagged(label).places[axis].inBins(width);
    // Bins with no scored turn are holes, which flatMap skips.
    return turns.scored.places[axis].inBins(width).flatMap((running, bin) => ({
      from: (bin - 1) * width + 1,
      to: bin * width,
      running,
      ...wilsonShare((flagged[bin] ?? 0) / running, running * efficiency)(),
    }));
  });
}

function binWidth(places = 1): number {
  return Math.ceil(Math.max(1, places) / MOST_POINTS);
}

const valuesIn = (histogram: Histogram) => histogram.flatMap((times, value): Weighted[] => [[value, times]]);

/** When flags start in each group, and the groups compared over a number of turns that they all commonly reach. */
function timing(groups: Measured[], label: string) {
  const lengths = groups.map(({ turns }) => valuesIn(turns.scored.lengths));
  const meanTurns = lengths.map((each) => weightedMean(each) ?? 0);
  const commonTurns = Math.floor(min(lengths, weightedMedian) ?? 0);
  const shares = groups.map(({ steps }) => steps.findLast(({ turn }) => turn <= commonTurns)?.share);
  const [base] = shares;
  return {
    commonTurns,
    lengthsDiffer: (max(meanTurns) ?? 0) > UNEQUAL_LENGTH * (min(meanTurns) ?? 0),
    groups: groups.map(({ turns }, place) => {
      const share = shares[place];
      return {
        meanTurns: meanTurns[place] ?? 0,
        medianOnset: weightedMedian(valuesIn(turns.flagged(label).onsets)) ?? null,
        byCommonTurn: share?.() ?? null,
        difference: place > 0 && share && base ? difference(share, base)() : null,
      };
    }),
  };
}
