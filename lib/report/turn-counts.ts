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

  /** One conversation's places, in any order. A 0 stands for none. */
  add(places: number[]): void {
    const isThere: boolean[] = [];
    for (const place of places) isThere[place] = true;
    for (let place = 1, previous = 0; place < isThere.length; place++) {
      if (!isThere[place]) continue;
      this.byDistance[place - previous] ??= [];
      bump(this.byDistance[place - previous] as Histogram, place);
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
}

/** Where the turns and flags of one group fall. Its size follows the longest conversation, and not their number. */
export class TurnCounts {
  readonly scored = new Turns();
  private readonly byLabel = new Map<string, FlaggedTurns>();

  /** Gives the labels that the unit is flagged for. */
  add(unit: Unit): string[] {
    const { lanes, flags } = unit.summary;
    bump(this.scored.lengths, lanes.length);
    const places = { conversation: placesOn("conversation", unit), own: placesOn("own", unit) };
    for (const axis of AXES) this.scored.places[axis].add(places[axis]);
    const labels: string[] = [];
    for (const { label, turn: first } of flags) {
      if (labels.includes(label) || !unit.speakers.includes(lanes[first] as number)) continue;
      labels.push(label);
      const own = flagsOf(unit, label);
      const flagged = this.flagged(label);
      bump(flagged.lengths, lanes.length);
      bump(flagged.onsets, first + 1);
      for (const axis of AXES) flagged.places[axis].add(own.map(({ turn }) => places[axis][turn] ?? 0));
    }
    return labels;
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
  for (const turn of summary.unscoredTurns) places[turn] = 0;
  return places;
}
