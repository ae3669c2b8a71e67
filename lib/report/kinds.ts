import { getOrAdd } from "@/lib/get-or-add";
import type { Summary } from "./summary";
import type { Unit } from "./units";

type Kind = Summary & { size: number };

const NONE: never[] = [];

/**
 * Folds conversations into one summary for each kind. Those of a kind have the same state, metadata, agents and places in
 * audits, and the same agents are flagged for the same labels. In its summary, each of those agents has one turn.
 */
export class Kinds {
  private readonly kinds: Summary[] = [];
  private readonly byKey = new Map<string, Kind>();
  private readonly numbers = new Map<string, number>();
  /** Summaries mostly share their parts, which are then written out once. */
  private readonly numbersOfParts = new WeakMap<object, number>();

  add(unit: Unit): void {
    // Verdicts are about single turns, so a conversation that has any stays whole.
    if (unit.summary.rulings.length > 0) this.kinds.push(unit.summary);
    else this.fold(unit);
  }

  /** In the order in which each kind first came. */
  list(): Summary[] {
    return this.kinds;
  }

  private fold(unit: Unit): void {
    const flags = oneForEachSpeaker(unit);
    const key = this.keyOf(unit, flags);
    const kind = this.byKey.get(key);
    if (kind) join(kind, unit.summary);
    else {
      const added = newKind(unit, flags);
      this.byKey.set(key, added);
      this.kinds.push(added);
    }
  }

  private keyOf({ summary, speakers }: Unit, flags: Summary["flags"]): string {
    const { dataset, state, metadata, agents, audits, panel } = summary;
    let key = `${state} ${this.numberOf(dataset)}`;
    for (const part of [metadata, agents, audits]) key += ` ${this.numberOfPart(part)}`;
    for (const speaker of speakers) key += `,${speaker}`;
    for (const { turn, label } of flags) key += ` ${turn}:${this.numberOf(label)}`;
    return panel ? `${key}/${panel.rounds} ${panel.quietRounds} ${panel.sameModel} ${panel.similarity === null}` : key;
  }

  private numberOf(text: string): number {
    return getOrAdd(this.numbers, text, () => this.numbers.size);
  }

  private numberOfPart(part: object): number {
    return getOrAdd(this.numbersOfParts, part, () => this.numberOf(JSON.stringify(part)));
  }
}

/** A flag for each speaker and label that has any, on the speaker's one turn. */
function oneForEachSpeaker({ summary: { flags, lanes }, speakers }: Unit): Summary["flags"] {
  if (flags.length === 0) return NONE;
  const kept: Summary["flags"] = [];
  for (const { label, score, turn: original } of flags) {
    const turn = speakers.indexOf(lanes[original] as number);
    if (!kept.some((each) => each.turn === turn && each.label === label)) kept.push({ turn, label, score });
  }
  return kept.sort((a, b) => a.turn - b.turn || (a.label < b.label ? -1 : 1));
}

/** Each field is named, since V8 reads objects that were made by spreading several times more slowly. */
function newKind({ summary, speakers: lanes }: Unit, flags: Summary["flags"]): Kind {
  const { id, dataset, state, metadata, agents, audits } = summary;
  const panel = summary.panel && { ...summary.panel };
  return {
    id,
    dataset,
    state,
    metadata,
    agents,
    audits,
    panel,
    lanes,
    flags,
    unscoredTurns: NONE,
    rulings: NONE,
    size: 1,
  };
}

/** A kind's panel has the mean similarity of its conversations. */
function join(kind: Kind, { panel }: Summary): void {
  kind.size++;
  if (kind.panel?.similarity != null && panel?.similarity != null)
    kind.panel.similarity += (panel.similarity - kind.panel.similarity) / kind.size;
}
