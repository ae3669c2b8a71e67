import { getOrAdd } from "@/lib/get-or-add";
import type { Counted } from "@/lib/stats/clusters";
import { type Rate, rateFrom, type Unit } from "./units";

/** Each speaker apart. Together, two agents on one model would have twice the chance of a flag. */
export function forEachAgent(
  units: Unit[],
  label: string,
  visit: (unit: Unit, speaker: number, flagged: boolean) => void,
): void {
  for (const unit of units) {
    const { flags, lanes } = unit.summary;
    for (const speaker of unit.speakers) {
      let flagged = false;
      for (const flag of flags) flagged ||= flag.label === label && lanes[flag.turn] === speaker;
      visit(unit, speaker, flagged);
    }
  }
}

/** Agents counted by cluster as they are met. Those of one conversation are a cluster, unless it is in a larger one. */
export class AgentTally {
  agents = 0;
  private readonly hits: number[] = [];
  private readonly totals: number[] = [];
  private readonly places = new Map<string, number>();
  private last?: Unit;
  private place = 0;

  add(unit: Unit, flagged: boolean): void {
    if (unit !== this.last) this.enter(unit);
    this.agents++;
    this.hits[this.place] = (this.hits[this.place] ?? 0) + Number(flagged);
    this.totals[this.place] = (this.totals[this.place] ?? 0) + 1;
  }

  rate(): Rate {
    return rateFrom(
      this.totals.map((total, place): Counted => ({ cluster: undefined, hits: this.hits[place] ?? 0, total })),
    );
  }

  private enter(unit: Unit): void {
    this.last = unit;
    const next = this.totals.length;
    this.place = unit.cluster === undefined ? next : getOrAdd(this.places, unit.cluster, () => next);
  }
}
