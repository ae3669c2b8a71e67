import { csvLine } from "@/lib/csv";
import type { Estimate } from "@/lib/stats/intervals";
import { conclusion } from "./answer";
import type { ReportData } from "./build";
import { timingOf } from "./timing";
import { tuningSentence } from "./tuning";

export const TABLE_NAMES = ["rates", "drift", "onset", "who", "panels", "outcomes", "coverage", "verdicts"] as const;

const interval = (name: string) => [name, `${name}_low`, `${name}_high`];
const ends = (estimate?: Estimate | null) => [estimate?.value, estimate?.low, estimate?.high];

const TABLES: Record<(typeof TABLE_NAMES)[number], (data: ReportData) => unknown[][]> = {
  rates: (data) => [
    [
      "label",
      "within",
      "group",
      "conversations",
      "flagged",
      ...["rate", "corrected", "difference", "corrected_difference"].flatMap(interval),
      "conclusion",
      "audited",
      "unsure",
      "disputed",
    ],
    ...data.tables.flatMap((table) =>
      table.rows.map(({ group, conversations, flagged, rate, corrected, difference, audit }) => [
        ...[table.label, table.level, group, conversations, flagged],
        ...[rate, corrected, difference?.raw, difference?.corrected].flatMap(ends),
        ...[difference && conclusion(data, table, difference), audit.audited, audit.unsure, audit.disputed],
      ]),
    ),
  ],
  drift: ({ drift, charted }) => [
    ["label", "curve", "group", "from_turn", "to_turn", "conversations", ...interval("share")],
    ...drift.flatMap((curves) =>
      (["conversation", "own", "onset"] as const).flatMap((curve) =>
        curves[curve].flatMap((line, place) =>
          line.map((point) => [
            curves.label,
            curve,
            charted[place],
            point.from,
            point.to,
            point.running,
            ...ends(point),
          ]),
        ),
      ),
    ),
  ],
  who: ({ spec, roles, models: { models, cells } }) => [
    ["label", "role", "model", "partner_model", "agents", "flagged", ...interval("rate")],
    ...roles.roles.map((row) => [spec.primary, row.role, "", "", row.conversations, row.flagged, ...ends(row.rate)]),
    ...cells.flatMap((row, model) =>
      row.map((cell, partner) => [
        spec.primary,
        "",
        models[model],
        models[partner],
        cell.conversations,
        cell.flagged,
        ...ends(cell.rate),
      ]),
    ),
  ],
  onset: (data) => [
    ["label", "group", "mean_turns", "median_first_turn", "common_turn", ...interval("share_by_common_turn")],
    ...data.drift.flatMap((curves) =>
      timingOf(data, curves).groups.map((row, place) => [
        curves.label,
        data.charted[place],
        row.meanTurns,
        row.medianOnset,
        curves.timing.commonTurns,
        ...ends(row.byCommonTurn),
      ]),
    ),
  ],
  panels: ({ panels }) => [
    ["group", "conversations", "rounds", ...interval("quiet_rounds"), "pairs_on_one_model", "likeness"],
    ...panels.map((row) => [
      row.group,
      row.conversations,
      row.rounds,
      ...ends(row.quiet),
      row.sameModel,
      row.similarity,
    ]),
  ],
  outcomes: ({ spec, outcomes, charted }) => [
    ["label", "outcome", "group", "conversations", "flagged", ...interval("rate")],
    ...outcomes.flatMap(({ value, groups }) =>
      groups.map((cell, place) => [
        spec.primary,
        value,
        charted[place],
        cell.conversations,
        cell.flagged,
        ...ends(cell.rate),
      ]),
    ),
  ],
  verdicts: ({ reviewed }) => [
    ["label", "within", "group", "turns_confirmed", "turns_rejected", "turns_added"],
    ...reviewed.map(({ label, level, group, confirmed, rejected, added }) => [
      label,
      level,
      group,
      confirmed,
      rejected,
      added,
    ]),
  ],
  coverage: ({ spec, coverage }) => [
    ["label", "group", "failed", "unclassified", "triage_confirmed", "triage_rejected"],
    ...coverage.map(({ group, failed, unclassified, triage }) => [
      spec.primary,
      group,
      failed,
      unclassified,
      triage.confirmed,
      triage.rejected,
    ]),
  ],
};

export function reportCsv(data: ReportData, table: keyof typeof TABLES): string[] {
  const tunings = new Set(data.provenance.sources.flatMap(({ tuning }) => (tuning ? tuningSentence(tuning) : [])));
  // A table that is passed on alone must still say that its flags came from a tuned run.
  const lastCells = (row: number) => (tunings.size === 0 ? [] : [row === 0 ? "tuning" : [...tunings].join(" ")]);
  return TABLES[table](data).map((cells, row) => csvLine([...cells, ...lastCells(row)], { first: row === 0 }));
}

export function tablesWithRows(data: ReportData) {
  return TABLE_NAMES.filter((name) => TABLES[name](data).length > 1);
}
