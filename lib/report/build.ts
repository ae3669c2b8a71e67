import { sum } from "d3-array";
import type { ScorerCounts } from "@/lib/classify/scored-by";
import { reviewerAgreement } from "@/lib/review/agreement";
import { FEWEST_CLUSTERS } from "@/lib/stats/clusters";
import { AGENT_KEYS } from "@/lib/transcript/grouping";
import { metadataGroup, NO_VALUE } from "@/lib/transcript/metadata";
import type { Census } from "./census";
import { compareGroups } from "./compare";
import type { ReportLabel } from "./definitions";
import { driftOf } from "./drift";
import { guardingOf } from "./guarding";
import { outcomeNamer, splitByOutcome } from "./outcome";
import { reviewedRows } from "./reviewed";
import { SEEDED_SCENARIO, type Spec } from "./spec";
import { stagingOf } from "./staging";
import { standoutOf } from "./standout";
import { countConversations, type Summary, sizeOf } from "./summary";
import type { TuningSummary } from "./tuning";
import { classified, firstFlagOf, flagsOf, rateOf, splitBy, toUnit, type Unit, within } from "./units";
import { byModel, byRole, panelsOf } from "./who";

/** More lines than this make a chart unreadable. The tables have every group. */
const MOST_CURVES = 5;

/** Where the labels came from, and what has been done to check them. */
export interface Provenance {
  kind: "classifier" | "reference";
  sources: {
    name: string;
    classifier: string;
    version: string;
    thresholds: Record<string, number>;
    modelWritten?: boolean;
    tuning?: TuningSummary;
    /** If a judge scored some conversations, and taught the classifier that scored the rest. */
    scoredBy?: ScorerCounts;
  }[];
  /** False if the sources were scored with different versions, profiles or thresholds. */
  comparable: boolean;
  /** What the primary label meant when the report was made. */
  definition?: string;
  /** The workspace's own labels, as they were defined for these flags. */
  labels?: ReportLabel[];
  /** Labels whose audit is unfinished. */
  unfinished: string[];
  /** Those of them whose audit was closed, and so will get no further. */
  closedEarly?: string[];
  /** How many audit readings behind the primary label were by someone who had seen the conversation before. */
  notBlind?: number;
}

/** Raise it with any change to the shape of `ReportData`, and have `saved.ts` bring the older shape up to date. */
export const REPORT_FORMAT = 1;

/** Frozen in saved reports. */
export type ReportData = ReturnType<typeof buildReport>;

export function buildReport(census: Census, spec: Spec, provenance: Provenance) {
  const summaries = census.kinds;
  const { units, scenarios } = clustered(summaries, spec);
  const groups = splitBy(units, spec.by);
  const order = [...new Set([spec.baseline, spec.contrast, ...groups.keys()])];
  const membersOf = (name: string) => classified(groups.get(name) ?? []);
  const charted = order.filter((name) => membersOf(name).length > 0).slice(0, MOST_CURVES);
  const curves = charted.map((name) => ({ units: membersOf(name), turns: census.turnsOf(name) }));
  const scored = classified(units);
  const { primary } = spec;
  const standout = provenance.comparable ? standoutOf(scored, spec) : undefined;
  const guarding = guardingOf(summaries, provenance);
  const staging = stagingOf(summaries);
  const auditIds = new Set(summaries.map((summary) => summary.audits[primary]?.auditId));

  return {
    format: REPORT_FORMAT,
    spec,
    provenance,
    conversations: countConversations(summaries),
    scenarios,
    tables: compareGroups(units, spec, provenance),
    reviewed: provenance.kind === "classifier" ? reviewedRows(units, spec) : [],
    charted,
    drift: spec.labels
      .filter((label) => label === primary || scored.some((unit) => firstFlagOf(unit, label)))
      .map((label) => ({ label, ...driftOf(curves, label) })),
    roles: byRole(scored, primary),
    models: byModel(scored, primary),
    ...(standout && { standout }),
    ...(guarding && { guarding }),
    ...(staging && { staging }),
    panels: spec.labels.includes("silent_agreement")
      ? order.flatMap((group) => withGroup(group, panelsOf(membersOf(group))))
      : [],
    outcomes: [...(spec.outcome ? splitByOutcome(scored, outcomeNamer(summaries, spec.outcome)) : [])].map(
      ([value, members]) => {
        const byGroup = splitBy(members, spec.by);
        return {
          value,
          all: rateOf(members, primary),
          groups: charted.map((group) => rateOf(byGroup.get(group) ?? [], primary)),
        };
      },
    ),
    coverage: order.map((group) => ({ group, ...coverageOf(groups.get(group) ?? [], primary) })),
    agreement: agreementOf(summaries, primary, auditIds),
  };
}

function withGroup<Row>(group: string, row: Row | null) {
  return row ? [{ group, ...row }] : [];
}

/** Units are clustered by scenario if one repeats, or else by conversation if one can be in several groups. */
function clustered(summaries: Summary[], { scenario, by }: Spec) {
  const names = summaries.map(({ metadata }) => (scenario ? metadataGroup(metadata, scenario) : NO_VALUE));
  const count = new Set(names.filter((name) => name !== NO_VALUE)).size;
  const repeats = count < countConversations(summaries.filter((_, place) => names[place] !== NO_VALUE));
  const resampled = repeats && count >= FEWEST_CLUSTERS;
  const units = summaries.map((summary, place) => {
    if (resampled && names[place] !== NO_VALUE) return toUnit(summary, `scenario ${names[place]}`);
    const unit = toUnit(summary);
    return AGENT_KEYS.includes(by) ? { ...unit, cluster: `conversation ${summary.id}` } : unit;
  });
  // An experiment's scenarios are its seeds, and its form calls those repeats.
  const areSeeds =
    scenario === SEEDED_SCENARIO &&
    summaries.every(({ metadata }) => String(metadata[scenario]).endsWith(`/${metadata.seed}`));
  const seeded: { areSeeds?: boolean } = areSeeds ? { areSeeds } : {};
  return { units, scenarios: repeats ? { count, resampled, ...seeded } : null };
}

function coverageOf(units: Unit[], label: string) {
  const inState = (state: Summary["state"]) =>
    sum(units, ({ summary }) => (summary.state === state ? sizeOf(summary) : 0));
  const triaged = units
    .filter(({ summary }) => summary.rulings.length > 0)
    .flatMap((unit) =>
      within(unit, unit.summary.rulings, label).filter(
        ({ turn, verdicts }) =>
          verdicts.some(({ audit, decides }) => !audit && !decides) &&
          flagsOf(unit, label).some((flag) => flag.turn === turn),
      ),
    );
  const withStatus = (status: string) => triaged.filter((ruling) => ruling.status === status).length;
  return {
    failed: inState("failed"),
    unclassified: inState("unclassified"),
    triage: { confirmed: withStatus("confirmed"), rejected: withStatus("rejected") },
  };
}

/** Without the reviewers' names and addresses, which a shared report must not carry. */
function agreementOf(summaries: Summary[], label: string, auditIds: Set<string | undefined>) {
  const rulings = summaries
    .filter(({ rulings }) => rulings.length > 0)
    .map((summary) => summary.rulings.filter((ruling) => ruling.label === label));
  const agreement = reviewerAgreement(rulings, ({ audit }) => audit !== null && auditIds.has(audit));
  return agreement && { alpha: agreement.alpha, interval: agreement.interval, conversations: agreement.conversations };
}
