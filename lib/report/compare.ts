import { clusteredShare, pairedCorrelation } from "@/lib/stats/clusters";
import type { Cell } from "@/lib/stats/correction";
import type { Estimate } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { holm, pValue } from "@/lib/stats/significance";
import { correct } from "./correction";
import { isAboutMix } from "./mix";
import type { Spec } from "./spec";
import { classified, counted, type Rate, splitBy, type Unit } from "./units";

export const ALPHA = 0.05;

export type Direction = "lower" | "higher" | "unclear";

export interface Row extends Rate {
  group: string;
  corrected: Estimate | null;
  audit: { audited: number; ofFlagged: Cell; ofUnflagged: Cell; unsure: number; disputed: number };
  /** This group less the baseline. The conclusion rests on the corrected difference, if there is one. */
  difference: { raw: Estimate; corrected: Estimate | null; p: number; direction: Direction } | null;
}

/** One label's rates by group, over everything or at one `level` of the second key. */
export interface Table {
  label: string;
  level: string | null;
  rows: Row[];
}

/** Every rate and comparison. The primary comparisons share a Holm adjustment, and the others share another. */
export function compareGroups(units: Unit[], spec: Spec, { comparable }: { comparable: boolean }): Table[] {
  const levels: [string | null, Unit[]][] = [
    [null, units],
    ...(spec.within === "none" ? [] : splitBy(units, spec.within)),
  ];
  const labels = [spec.primary, ...spec.labels.filter((label) => label !== spec.primary)];
  const grouped = levels.map(([level, members]) => ({
    level,
    groups: new Map([...splitBy(members, spec.by)].map(([group, all]) => [group, classified(all)])),
  }));
  const tables = labels.flatMap((label) =>
    grouped.map(({ level, groups }) => ({ label, level, rows: rowsOf(groups, label, spec.baseline, comparable) })),
  );

  const primary = primaryRows(tables, spec).flatMap((row) => row.difference ?? []);
  const all = tables.flatMap((table) => table.rows.flatMap((row) => row.difference ?? []));
  for (const family of [primary, all.filter((each) => !primary.includes(each))])
    for (const [each, conclusion] of conclude(family, ({ corrected, raw }) => corrected ?? raw))
      Object.assign(each, conclusion);
  return tables;
}

/** Each of a family of comparisons, with its p-value after Holm's adjustment and the way that it then goes. */
export function conclude<Test extends { p: number }>(
  family: Test[],
  differenceOf: (test: Test) => Estimate,
): [Test, { p: number; direction: Direction }][] {
  const adjusted = holm(family.map(({ p }) => p));
  return family.map((test, place) => {
    const p = adjusted[place] ?? 1;
    const way = differenceOf(test).value < 0 ? "lower" : "higher";
    return [test, { p, direction: p < ALPHA ? way : "unclear" }];
  });
}

/** The comparisons that the answer is about: one, or those of a mixed team with each model alone. */
export function primaryRows(tables: Table[], spec: Spec): Row[] {
  return (tables[0]?.rows ?? []).filter((row) => row.difference && (isAboutMix(spec) || row.group === spec.contrast));
}

function rowsOf(groups: Map<string, Unit[]>, label: string, baseline: string, comparable: boolean): Row[] {
  const measured = [...groups].map(([group, units]) => {
    const counts = counted(units, label);
    const raw = clusteredShare(counts);
    return { group, counts, raw, correction: correct(units, label, raw.efficiency) };
  });
  const base = measured.find(({ group, raw }) => group === baseline && raw.total > 0);

  const against = (own: (typeof measured)[number]): Row["difference"] => {
    if (!comparable || !base || own === base || own.raw.total === 0) return null;
    const correlation = pairedCorrelation(own.counts, base.counts);
    const raw = difference(own.raw.share, base.raw.share, correlation);
    // An audit draws each group apart, so it gains nothing from pairing.
    const corrected =
      own.correction.share &&
      base.correction.share &&
      difference(own.correction.share, base.correction.share, Math.min(0, correlation));
    return { raw: raw(), corrected: corrected?.() ?? null, p: pValue(corrected ?? raw), direction: "unclear" };
  };
  const baselineFirst = measured.toSorted((a, b) => Number(b === base) - Number(a === base));
  return baselineFirst.map((own) => {
    const { share, ...audit } = own.correction;
    const { hits, total } = own.raw;
    return {
      group: own.group,
      conversations: total,
      flagged: hits,
      rate: total > 0 ? own.raw.share() : null,
      corrected: share?.() ?? null,
      audit,
      difference: against(own),
    };
  });
}
