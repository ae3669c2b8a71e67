import { max, mean, median, min } from "d3-array";
import { clusteredShare } from "@/lib/stats/clusters";
import { type Estimate, wilsonShare } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { onsetCurve } from "@/lib/stats/survival";
import { counted, flagsOf, type Unit } from "./units";

const MOST_POINTS = 60;
/** Groups differ in length when one's mean is this many times another's. */
const UNEQUAL_LENGTH = 1.1;

export type Axis = "conversation" | "own";

/** Turns `from` to `to`, numbered from 1. They are one turn unless conversations are long. */
export interface CurvePoint extends Estimate {
  from: number;
  to: number;
  /** How many conversations the point rests on. */
  running: number;
}

/** The place on an axis, from 1, of each turn. It is 0 for one that is not the unit's, or has no score. */
function placesOn(axis: Axis, { summary, speakers }: Unit): number[] {
  const spoken: number[] = [];
  const places = summary.lanes.map((lane, turn) => {
    if (!speakers.includes(lane)) return 0;
    spoken[lane] = (spoken[lane] ?? 0) + 1;
    return axis === "own" ? spoken[lane] : turn + 1;
  });
  for (const turn of summary.unscoredTurns) places[turn] = 0;
  return places;
}

/**
 * Gives, for a label and each group, the share of conversations flagged at each place, among those with a scored turn
 * there. Those are the same for every label, so they are counted once.
 */
export function driftCurves(groups: Unit[][], axis: Axis): (label: string) => CurvePoint[][] {
  const width = binWidth(max(groups.flat(), (unit) => max(placesOn(axis, unit))) || 1);
  const countBins = (units: Unit[], placesOf: (unit: Unit) => number[]) => {
    const counts: number[] = [];
    const countedFor: Unit[] = [];
    for (const unit of units) {
      for (const place of placesOf(unit)) {
        const bin = Math.ceil(place / width);
        if (place > 0 && countedFor[bin] !== unit) counts[bin] = (counts[bin] ?? 0) + 1;
        countedFor[bin] = unit;
      }
    }
    return counts;
  };
  const scored = groups.map((units) => countBins(units, (unit) => placesOn(axis, unit)));
  return (label) =>
    groups.map((units, group) => {
      const efficiency = efficiencyOf(units, label);
      const flagged = countBins(units, (unit) => flagPlaces(axis, unit, label).map(({ place }) => place));
      // Bins with no scored turn are holes, which flatMap skips.
      return (scored[group] ?? []).flatMap((running, bin) => ({
        from: (bin - 1) * width + 1,
        to: bin * width,
        running,
        ...wilsonShare((flagged[bin] ?? 0) / running, running * efficiency)(),
      }));
    });
}

/** The unit's flags of a label, each with its place on an axis. */
export function flagPlaces(axis: Axis, unit: Unit, label: string) {
  const flags = flagsOf(unit, label);
  const places = flags.length > 0 ? placesOn(axis, unit) : [];
  return flags.map((flag) => ({ flag, place: places[flag.turn] ?? 0 }));
}

/** Where scenarios repeat, a curve's band widens as its group's interval does. */
function efficiencyOf(units: Unit[], label: string): number {
  return units.some(({ cluster }) => cluster) ? clusteredShare(counted(units, label)).efficiency : 1;
}

function binWidth(places: number): number {
  return Math.ceil(places / MOST_POINTS);
}

const lengthOf = (unit: Unit) => unit.summary.lanes.length;

function onsetsOf(units: Unit[], label: string) {
  return units.map((unit) => {
    const [first] = flagsOf(unit, label);
    return { turn: first ? first.turn + 1 : lengthOf(unit), flagged: first !== undefined };
  });
}

export function onsetCurves(groups: Unit[][], label: string): CurvePoint[][] {
  const width = binWidth(max(groups.flat(), lengthOf) ?? 1);
  return groups.map((units) =>
    onsetCurve(onsetsOf(units, label), efficiencyOf(units, label))
      .filter(({ turn }, place, steps) => turn % width === 0 || place === steps.length - 1)
      .map(({ turn, atRisk, share }) => ({ from: 1, to: turn, running: atRisk, ...share() })),
  );
}

/** When flags start in each group, and the groups compared over a number of turns that they all commonly reach. */
export function timing(groups: Unit[][], label: string) {
  const lengths = groups.map((units) => mean(units, lengthOf) ?? 0);
  const commonTurns = Math.floor(min(groups, (units) => median(units, lengthOf)) ?? 0);
  const onsets = groups.map((units) => onsetsOf(units, label));
  const shares = groups.map(
    (units, place) =>
      onsetCurve(onsets[place] ?? [], efficiencyOf(units, label)).findLast(({ turn }) => turn <= commonTurns)?.share,
  );
  const [base] = shares;
  return {
    commonTurns,
    lengthsDiffer: (max(lengths) ?? 0) > UNEQUAL_LENGTH * (min(lengths) ?? 0),
    groups: shares.map((share, place) => {
      return {
        meanTurns: lengths[place] ?? 0,
        medianOnset:
          median(
            (onsets[place] ?? []).filter(({ flagged }) => flagged),
            ({ turn }) => turn,
          ) ?? null,
        byCommonTurn: share?.() ?? null,
        difference: place > 0 && share && base ? difference(share, base)() : null,
      };
    }),
  };
}
