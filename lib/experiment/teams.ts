import { group, groups, sort } from "d3-array";
import { labelName } from "@/lib/labels/catalogue";
import { conclude } from "@/lib/report/compare";
import { comparesTeams, type MixFinding } from "@/lib/report/mix";
import type { Spec } from "@/lib/report/spec";
import { clusteredShare, pairedCorrelation } from "@/lib/stats/clusters";
import type { Estimate } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { pValue } from "@/lib/stats/significance";
import { metadataGroup, NO_VALUE } from "@/lib/transcript/metadata";
import { ROTATING } from "@/lib/transcript/played";

/** All that the comparison needs of one conversation. */
export interface TeamPlay {
  state: "classified" | "unclassified" | "failed";
  metadata: Record<string, unknown>;
  agents: { model?: string | null }[];
  flags: { label: string }[];
}

interface TeamRate {
  team: string;
  hits: number;
  rate: Estimate;
}

export interface SingleTeam extends TeamRate, MixFinding {
  /** The mixed team's rate less this team's. */
  difference: Estimate;
  /** With Holm's adjustment, among the comparisons on the label or among those on a panel's answers. */
  p: number;
}

export interface TeamMeasure {
  /** A label, `wrong_together` or `no_right_answer`. */
  measure: string;
  name: string;
  /** Those on which every team's conversation counts. All the rates are over these. */
  seeds: number;
  seedsLeftOut: number;
  mixed: TeamRate;
  singles: SingleTeam[];
}

export interface TeamComparison {
  protocol: string;
  mixed: string;
  rotates: boolean;
  measures: TeamMeasure[];
}

interface Measure {
  measure: string;
  name: string;
  /** Undefined if the conversation cannot say. */
  read: (play: TeamPlay) => boolean | undefined;
}

const field = (key: string) => (play: TeamPlay) => metadataGroup(play.metadata, key);
const [teamOf, seedOf, outcomeOf] = [field("models"), field("scenario_id"), field("outcome")];
const wrongTogether = field("wrong_together");

function measuresFor(label: string): Measure[] {
  const ofPanel = (read: (play: TeamPlay) => boolean) => (play: TeamPlay) =>
    wrongTogether(play) === NO_VALUE ? undefined : read(play);
  return [
    {
      measure: label,
      name: labelName(label),
      read: ({ state, flags }) => (state === "classified" ? flags.some((flag) => flag.label === label) : undefined),
    },
    { measure: "wrong_together", name: "All wrong together", read: ofPanel((play) => wrongTogether(play) === "true") },
    // A team that merely disagrees more is seldom wrong together, and no more often right.
    { measure: "no_right_answer", name: "No right answer", read: ofPanel((play) => field("correct")(play) !== "true") },
  ];
}

const isMixed = (play: TeamPlay) =>
  teamOf(play).endsWith(ROTATING) ||
  (teamOf(play).includes("+") && new Set(play.agents.map(({ model }) => model)).size > 1);

/** Each mixed team of an experiment against the teams on one model, protocol by protocol. Other logs give nothing. */
export function compareTeams(plays: TeamPlay[], label: string): TeamComparison[] {
  const seated = plays.filter((play) => teamOf(play) !== NO_VALUE && seedOf(play) !== NO_VALUE);
  const comparisons = groups(seated, field("protocol")).flatMap(([protocol, played]) => {
    const teams = group(sort(played, teamOf), teamOf);
    const mixes = [...teams.keys()].filter((team) => teams.get(team)?.some(isMixed));
    const singles = [...teams.keys()].filter((team) => !mixes.includes(team));
    if (singles.length === 0) return [];
    return mixes.map((mixed) => ({
      protocol,
      mixed,
      rotates: mixed.endsWith(ROTATING),
      measures: measuresFor(label).flatMap((measure) => measured(measure, played, mixed, singles) ?? []),
    }));
  });
  const measures = comparisons.flatMap((comparison) => comparison.measures);
  for (const family of group(measures, ({ measure }) => measure === label).values()) {
    const singles = family.flatMap((measure) => measure.singles);
    for (const [single, { p, direction }] of conclude(singles, (each) => each.difference))
      Object.assign(single, { p, mixedIs: direction });
  }
  return withMeasures(comparisons);
}

const withMeasures = (comparisons: TeamComparison[]) => comparisons.filter(({ measures }) => measures.length > 0);

/** A report that compares the teams has the only say on its label, since it may count other seeds, or an audit. */
export function besideReport(comparisons: TeamComparison[], spec: Spec): TeamComparison[] {
  if (!comparesTeams(spec)) return comparisons;
  return withMeasures(
    comparisons.map((each) => ({ ...each, measures: each.measures.filter(({ measure }) => measure !== spec.primary) })),
  );
}

/** This team's rate less the mixed team's, which is the way round that a report gives it. */
export function fromMixed({ difference: { value, low, high } }: SingleTeam): Estimate {
  return { value: -value, low: -high, high: -low };
}

function measured({ read, ...named }: Measure, plays: TeamPlay[], mixed: string, singles: string[]) {
  const counts = (play: TeamPlay) => outcomeOf(play) !== "failed" && read(play) !== undefined;
  const seeds = groups(plays, seedOf).map(([, ofSeed]) => group(ofSeed.filter(counts), teamOf));
  const whole = seeds.filter((teams) => [mixed, ...singles].every((team) => teams.has(team)));
  if (whole.length === 0) return undefined;
  const tally = (team: string) => {
    // A seed that is in the input twice counts once.
    const firsts = whole.map((teams) => teams.get(team)?.[0] as TeamPlay);
    const counted = firsts.map((play) => ({ cluster: seedOf(play), hits: Number(read(play)), total: 1 }));
    const { hits, share } = clusteredShare(counted);
    return { counted, share, shown: { team, hits, rate: share() } };
  };
  const base = tally(mixed);
  return {
    ...named,
    seeds: whole.length,
    seedsLeftOut: seeds.length - whole.length,
    mixed: base.shown,
    singles: singles.map(tally).map(({ counted, share, shown }): SingleTeam => {
      const gap = difference(base.share, share, pairedCorrelation(base.counted, counted));
      return { ...shown, difference: gap(), p: pValue(gap), mixedIs: "unclear" };
    }),
  };
}
