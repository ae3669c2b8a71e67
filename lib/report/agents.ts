import type { Counted } from "@/lib/stats/clusters";
import { sizeOf } from "./summary";
import { countOf, type Rate, rateFrom, type Unit } from "./units";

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

/** Agents counted as they are met. Those of one conversation are a cluster, unless it is in a larger one. */
export class AgentTally {
  agents = 0;
  private readonly counts: Counted[] = [];
  private last?: Unit;

  add(unit: Unit, flagged: boolean): void {
    const count = countOf(unit, Number(flagged));
    const earlier = unit === this.last ? this.counts.at(-1) : undefined;
    if (earlier) {
      earlier.hits += count.hits;
      earlier.total += count.total;
    } else this.counts.push(count);
    this.last = unit;
    this.agents += sizeOf(unit.summary);
  }

  rate(): Rate {
    return rateFrom(this.counts);
  }
}
