import { getOrAdd } from "@/lib/get-or-add";
import { MOST_GROUPS } from "@/lib/transcript/grouping";
import { Kinds } from "./kinds";
import type { Summary } from "./summary";
import { TurnCounts } from "./turn-counts";
import { classified, splitBy, toUnit, type Unit } from "./units";

/** How many of a group's flagged conversations are kept for each label, to choose examples from. */
const MOST_QUOTABLE = 500;

/**
 * All that a report needs of its conversations, which it is given a few at a time and does not keep. It grows with how
 * much they differ, and with the verdicts on them.
 */
export class Census<Of extends Summary = Summary> {
  private readonly alike = new Kinds();
  private readonly groups = new Map<string, Group<Of>>();
  private readonly reviewed: Of[] = [];

  /** `by` is the key that makes the report's groups. */
  constructor(private readonly by: string) {}

  add(summaries: Of[]): this {
    const units = summaries.map((summary) => toUnit(summary));
    for (const unit of units) this.alike.add(unit);
    for (const summary of summaries) if (summary.rulings.length > 0) this.reviewed.push(summary);
    for (const [name, members] of splitBy(classified(units), this.by)) {
      // A report with more groups is refused.
      if (this.groups.size === MOST_GROUPS && !this.groups.has(name)) continue;
      const group = getOrAdd(this.groups, name, () => new Group<Of>());
      group.add(members);
    }
    return this;
  }

  /** Good for any count of conversations or agents, but not of turns. */
  get kinds(): Summary[] {
    return this.alike.list();
  }

  turnsOf(group: string): TurnCounts {
    return this.groups.get(group)?.turns ?? new TurnCounts();
  }

  /** The conversations that examples of a label may come from: all that have a verdict, and some of each group's others. */
  quotable(label: string): Of[] {
    const spread = [...this.groups.values()].flatMap(({ flagged }) => flagged.get(label)?.items ?? []);
    return [...new Set([...spread, ...this.reviewed])];
  }
}

class Group<Of extends Summary> {
  readonly turns = new TurnCounts();
  readonly flagged = new Map<string, EvenSample<Of>>();

  add(units: Unit[]): void {
    this.turns.add(units, ({ summary }, label) =>
      getOrAdd(this.flagged, label, () => new EvenSample<Of>()).add(summary as Of),
    );
  }
}

/** Keeps every item until it is full, then every second one, then every fourth, and so on. */
class EvenSample<Item> {
  items: Item[] = [];
  private seen = 0;
  private step = 1;

  add(item: Item): void {
    if (this.seen++ % this.step === 0) this.items.push(item);
    if (this.items.length <= MOST_QUOTABLE) return;
    this.items = this.items.filter((_, place) => place % 2 === 0);
    this.step *= 2;
  }
}
