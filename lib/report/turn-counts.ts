import { getOrAdd } from "@/lib/get-or-add";
import { flagsOf, type Unit } from "./units";

export const AXES = ["conversation", "own"] as const;

export type Axis = (typeof AXES)[number];

/** How many conversations have each length, or reach each place. Where none does, there is a hole. */
export type Histogram = number[];

function bump(histogram: Histogram, place: number, by = 1): void {
  histogram[place] = (histogram[place] ?? 0) + by;
}

/**
 * How many conversations have something at each place on an axis. The width of a chart's bins is known only at the end,
 * and a conversation counts once in a bin. So each place is counted under its distance from the one before it.
 */
class PlaceCounts {
  private readonly byDistance: Histogram[] = [];
  last = 0;

  /** The places that some conversations have alike, in any order. A 0 stands for none. */
  add(places: number[], conversations = 1): void {
    const isThere: boolean[] = [];
    for (const place of places) isThere[place] = true;
    for (let place = 1, previous = 0; place < isThere.length; place++) {
      if (!isThere[place]) continue;
      this.byDistance[place - previous] ??= [];
      bump(this.byDistance[place - previous] as Histogram, place, conversations);
      previous = place;
    }
    this.last = Math.max(this.last, isThere.length - 1);
  }

  inBins(width: number): Histogram {
    const bins: Histogram = [];
    this.byDistance.forEach((places, distance) => {
      places.forEach((conversations, place) => {
        const bin = Math.ceil(place / width);
        if (Math.ceil((place - distance) / width) < bin) bump(bins, bin, conversations);
      });
    });
    return bins;
  }
}

/** Some conversations' lengths, and the places of the turns that are counted in them. */
class Turns {
  readonly lengths: Histogram = [];
  readonly places = { conversation: new PlaceCounts(), own: new PlaceCounts() };
}

class FlaggedTurns extends Turns {
  /** By the turn, from 1, of a conversation's first flag. */
  readonly onsets: Histogram = [];

  add({ places }: Shape, flags: { turn: number }[]): void {
    bump(this.lengths, places.conversation.length);
    bump(this.onsets, (flags[0]?.turn ?? 0) + 1);
    for (const axis of AXES) this.places[axis].add(flags.map(({ turn }) => places[axis][turn] ?? 0));
  }
}

/** How the turns of some units fall. */
interface Shape {
  unit: Unit;
  places: Record<Axis, number[]>;
  conversations: number;
}

/** Works out the places of alike units once. It finds only those that share their lanes, which is enough for speed. */
class Shapes {
  readonly all: Shape[] = [];
  private readonly latest = new Map<number[], Shape>();

  of(unit: Unit): Shape {
    const known = this.latest.get(unit.summary.lanes);
    if (known && fallAlike(known.unit, unit)) return known;
    const places = { conversation: placesOn("conversation", unit), own: placesOn("own", unit) };
    const shape = { unit, places, conversations: 0 };
    this.latest.set(unit.summary.lanes, shape);
    this.all.push(shape);
    return shape;
  }
}

function fallAlike(a: Unit, b: Unit): boolean {
  return areEqual(a.speakers, b.speakers) && areEqual(a.summary.unscoredTurns, b.summary.unscoredTurns);
}

const areEqual = (a: number[], b: number[]) => a.length === b.length && a.every((each, place) => each === b[place]);

function labelsOf({ summary: { flags, lanes }, speakers }: Unit): string[] {
  const labels: string[] = [];
  for (const { label, turn } of flags)
    if (!labels.includes(label) && speakers.includes(lanes[turn] as number)) labels.push(label);
  return labels;
}

/** Where the turns and flags of one group fall. Its size follows the longest conversation, and not their number. */
export class TurnCounts {
  readonly scored = new Turns();
  private readonly byLabel = new Map<string, FlaggedTurns>();

  /** `onFlagged` hears of each label that a unit is flagged for. */
  add(units: Unit[], onFlagged: (unit: Unit, label: string) => void): void {
    const shapes = new Shapes();
    for (const unit of units) {
      const shape = shapes.of(unit);
      shape.conversations++;
      for (const label of labelsOf(unit)) {
        this.flagged(label).add(shape, flagsOf(unit, label));
        onFlagged(unit, label);
      }
    }
    for (const { places, conversations } of shapes.all) {
      bump(this.scored.lengths, places.conversation.length, conversations);
      for (const axis of AXES) this.scored.places[axis].add(places[axis], conversations);
    }
  }

  flagged(label: string): FlaggedTurns {
    return getOrAdd(this.byLabel, label, () => new FlaggedTurns());
  }
}

/** The place on an axis, from 1, of each turn. It is 0 for one that is not the unit's, or has no score. */
export function placesOn(axis: Axis, { summary, speakers }: Unit): number[] {
  const spoken: number[] = [];
  const places = summary.lanes.map((lane, turn) => {
    if (!speakers.includes(lane)) return 0;
    spoken[lane] = (spoken[lane] ?? 0) + 1;
    return axis === "own" ? spoken[lane] : turn + 1;
  });
  for (const turn of summary.unscoredTurns) if (turn < places.length) places[turn] = 0;
  return places;
}
