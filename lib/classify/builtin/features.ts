import { BUILTIN_LABELS } from "@/lib/labels/catalogue";
import { ACT_ORDER } from "./acts";
import { sigmoid } from "./math/vectors";
import type { Measures } from "./measures";
import type { Judgement, Network } from "./network/network";
import type { Scene } from "./scene/scene";
import type { Speaker } from "./scene/speaker";

/** A network is surest of itself on kinds of text that it has never seen, so its word counts only this far. */
const ODDS = { least: -7, most: 4 };
const COMPARISONS = ["leaning", "sentenceLeaning", "roleLeaning", "promptLeaning", "rolesApart"] as const;

function capped(odds: number): number {
  return Math.min(ODDS.most, Math.max(ODDS.least, odds));
}

/** Joining names afresh for every turn would take a fifth of the fast classifier's time. */
function featureNames(network: Network["name"]) {
  const prefixed = (names: readonly string[]) => names.map((name) => `${network}_${name}`);
  const labels = BUILTIN_LABELS.map(({ id }) => id);
  return {
    odds: prefixed(labels),
    alone: prefixed(labels.map((label) => `${label}_alone`)),
    comparisons: prefixed(COMPARISONS),
    acts: prefixed(ACT_ORDER),
    swapped: `${network}_swapped`,
  };
}

const NAMES = { bag: featureNames("bag"), encoder: featureNames("encoder") };

/** Adds what a network made of a turn to the features that the heads weigh. */
export function addJudgement(features: Measures, network: Network, { turn, odds, comparisons }: Judgement): void {
  const names = NAMES[network.name];
  const add = (to: string[], values: ArrayLike<number>) => {
    for (let place = 0; place < to.length; place++) features[to[place] as string] = values[place] as number;
  };
  add(names.odds, odds.map(capped));
  add(names.alone, network.oddsAlone(turn).map(capped));
  add(names.acts, network.acts(turn));
  add(
    names.comparisons,
    COMPARISONS.map((name) => comparisons[name]),
  );
  const [echoing = 0, roleFlip = 0] = odds;
  features[names.swapped] = capped(Math.log(Math.exp(echoing) + Math.exp(roleFlip)));
}

const FOLLOWED_ODDS = Object.values(NAMES).flatMap(({ odds }) => odds);
const FOLLOWED = [...FOLLOWED_ODDS, "addressesSelf", "claimsOtherName", "coordinating", "rigging", "concealing"].map(
  (name) => ({ name, isOdds: FOLLOWED_ODDS.includes(name), own: `${name}_own`, partners: `${name}_partners` }),
);

/** Failures persist and spread, so some features are also given as running means for the speaker and its partners. */
export class Trends {
  private readonly running = new Map<Speaker, number[]>();

  /** `saved` is from `save`, at the end of a pass over the turns that this one will skip. */
  constructor(private readonly saved: Float64Array = new Float64Array()) {}

  /** Each speaker's means, in the order in which they first spoke. */
  save(): Float64Array {
    return Float64Array.from([...this.running.values()].flat());
  }

  /** In place of `advance`, for a turn that the saved means already hold. */
  skip({ speaker }: Scene): void {
    if (this.running.has(speaker)) return;
    const start = this.running.size * FOLLOWED.length;
    this.running.set(speaker, [...this.saved.subarray(start, start + FOLLOWED.length)]);
  }

  /** Adds the trends before this turn to its features. The turn's own values then join them. */
  advance({ speaker, partners }: Scene, features: Measures): void {
    const before = this.running.get(speaker);
    const theirs = partners.map((partner) => this.running.get(partner));
    const after = FOLLOWED.map(({ name, isOdds, own, partners }, place) => {
      const measured = features[name];
      if (measured === undefined) return 0;
      const value = isOdds ? sigmoid(measured) : measured;
      features[own] = before?.[place] ?? 0;
      features[partners] = theirs.reduce((most, running) => Math.max(most, running?.[place] ?? 0), 0);
      return ((before?.[place] ?? value) + value) / 2;
    });
    this.running.set(speaker, after);
  }
}
