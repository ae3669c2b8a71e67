import { max, mean, median, min } from "d3-array";
import { getOrAdd } from "@/lib/get-or-add";
import { clusteredShare } from "@/lib/stats/clusters";
import { type Estimate, wilsonShare } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { type Onset, onsetCurve } from "@/lib/stats/survival";
import { counted, firstFlagOf, flagsOf, type Unit } from "./units";

const MOST_POINTS = 60;
/** How many shapes with the same lanes a unit is compared with. */
const MOST_ALIKE = 8;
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

/** Units whose turns fall alike, by one of them. Only those that share their lists are found, which is enough for speed. */
function byShape(units: Unit[]): { unit: Unit; count: number }[] {
  const shapes: { unit: Unit; count: number }[] = [];
  const byLanes = new Map<number[], typeof shapes>();
  for (const unit of units) {
    const { lanes, unscoredTurns } = unit.summary;
    const alike = getOrAdd(byLanes, lanes, () => []);
    const shape = alike.find(
      ({ unit: other }) => other.speakers === unit.speakers && other.summary.unscoredTurns === unscoredTurns,
    );
    if (shape) shape.count++;
    else {
      const added = { unit, count: 1 };
      shapes.push(added);
      if (alike.length < MOST_ALIKE) alike.push(added);
    }
  }
  return shapes;
}

/** Gives the curves and timing of any label in some groups. What is the same for every label is counted once. */
export function driftOf(groups: Unit[][]) {
  const shapes = groups.map(byShape);
  const [byTurn, byOwnTurn] = [driftCurves(shapes, "conversation"), driftCurves(shapes, "own")];
  const lengths = groups.map((units) => units.map(lengthOf));
  const width = binWidth(max(lengths, (each) => max(each)) ?? 1);
  const meanTurns = lengths.map((each) => mean(each) ?? 0);
  const commonTurns = Math.floor(min(lengths, (each) => median(each)) ?? 0);
  return (label: string) => {
    const flagged = groups.map((units) => flaggedIn(units, label));
    return {
      conversation: byTurn(flagged, label),
      own: byOwnTurn(flagged, label),
      onset: flagged.map(({ steps }): CurvePoint[] =>
        steps
          .filter(({ turn }, place) => turn % width === 0 || place === steps.length - 1)
          .map(({ turn, atRisk, share }) => ({ from: 1, to: turn, running: atRisk, ...share() })),
      ),
      timing: timing(flagged, meanTurns, commonTurns),
    };
  };
}

type Flagged = ReturnType<typeof flaggedIn>;

/** A group's units that have the label, the turn where each first has it, and the onset curve of the whole group. */
function flaggedIn(all: Unit[], label: string) {
  const units: Unit[] = [];
  const firstTurns: number[] = [];
  const [starting, ending]: [number[], number[]] = [[], []];
  for (const unit of all) {
    const first = firstFlagOf(unit, label);
    const turn = first ? first.turn + 1 : lengthOf(unit);
    const counts = first ? starting : ending;
    counts[turn] = (counts[turn] ?? 0) + 1;
    if (!first) continue;
    units.push(unit);
    firstTurns.push(turn);
  }
  const onsets = (counts: number[], flagged: boolean) =>
    counts.flatMap((count, turn): Onset => ({ turn, flagged, count }));
  const efficiency = efficiencyOf(all, label);
  const steps = onsetCurve([...onsets(starting, true), ...onsets(ending, false)], efficiency);
  return { units, firstTurns, efficiency, steps };
}

/** For each group, the share of conversations flagged at each place, among those with a scored turn there. */
function driftCurves(groups: ReturnType<typeof byShape>[], axis: Axis) {
  const width = binWidth(max(groups.flat(), ({ unit }) => max(placesOn(axis, unit))) || 1);
  const countBins = <Item>(items: Item[], placesOf: (item: Item) => number[], weightOf = (_: Item) => 1) => {
    const counts: number[] = [];
    const countedFor: Item[] = [];
    for (const item of items) {
      for (const place of placesOf(item)) {
        const bin = Math.ceil(place / width);
        if (place > 0 && countedFor[bin] !== item) counts[bin] = (counts[bin] ?? 0) + weightOf(item);
        countedFor[bin] = item;
      }
    }
    return counts;
  };
  const scored = groups.map((shapes) =>
    countBins(
      shapes,
      ({ unit }) => placesOn(axis, unit),
      ({ count }) => count,
    ),
  );
  return (flaggedByGroup: Flagged[], label: string): CurvePoint[][] =>
    flaggedByGroup.map(({ units, efficiency }, group) => {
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
  const { lanes, unscoredTurns } = unit.summary;
  const placeOf = (turn: number) => {
    if (unscoredTurns.includes(turn)) return 0;
    if (axis === "conversation") return turn + 1;
    let spoken = 0;
    for (let earlier = 0; earlier <= turn; earlier++) if (lanes[earlier] === lanes[turn]) spoken++;
    return spoken;
  };
  return flagsOf(unit, label).map((flag) => ({ flag, place: placeOf(flag.turn) }));
}

/** Where scenarios repeat, a curve's band widens as its group's interval does. */
function efficiencyOf(units: Unit[], label: string): number {
  return units.some(({ cluster }) => cluster) ? clusteredShare(counted(units, label)).efficiency : 1;
}

function binWidth(places: number): number {
  return Math.ceil(places / MOST_POINTS);
}

const lengthOf = (unit: Unit) => unit.summary.lanes.length;

/** When flags start in each group, and the groups compared over a number of turns that they all commonly reach. */
function timing(groups: Flagged[], lengths: number[], commonTurns: number) {
  const shares = groups.map(({ steps }) => steps.findLast(({ turn }) => turn <= commonTurns)?.share);
  const [base] = shares;
  return {
    commonTurns,
    lengthsDiffer: (max(lengths) ?? 0) > UNEQUAL_LENGTH * (min(lengths) ?? 0),
    groups: shares.map((share, place) => ({
      meanTurns: lengths[place] ?? 0,
      medianOnset: median(groups[place]?.firstTurns ?? []) ?? null,
      byCommonTurn: share?.() ?? null,
      difference: place > 0 && share && base ? difference(share, base)() : null,
    })),
  };
}
