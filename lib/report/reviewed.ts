import { count } from "@/lib/display";
import { filedUnder, hasReviews, REVIEW_OUTCOMES, type Reviewed } from "@/lib/review/verdict";
import type { Spec } from "./spec";
import { classified, flagsOf, splitBy, type Unit, within } from "./units";

/** What reviewers made of the turns behind one row of the rates. */
export interface ReviewedRow extends Reviewed {
  label: string;
  level: string | null;
  group: string;
}

/** Rows with no verdict are left out. */
export function reviewedRows(units: Unit[], spec: Spec): ReviewedRow[] {
  const judged = classified(units).filter(({ summary }) => summary.rulings.length > 0);
  const levels: [string | null, Unit[]][] = [[null, judged]];
  if (spec.within !== "none") levels.push(...splitBy(judged, spec.within));
  const groups = levels.flatMap(([level, ofLevel]) =>
    [...splitBy(ofLevel, spec.by)].map(([group, members]) => ({ level, group, members })),
  );
  return spec.labels
    .flatMap((label) => groups.map(({ members, ...row }) => ({ label, ...row, ...tally(members, label) })))
    .filter(hasReviews);
}

function tally(units: Unit[], label: string): Reviewed {
  const outcomes = units.flatMap((unit) => {
    const flagged = new Set(flagsOf(unit, label).map(({ turn }) => turn));
    return within(unit, unit.summary.rulings, label).map(({ turn, status }) => filedUnder(status, flagged.has(turn)));
  });
  const total = (outcome: keyof Reviewed) => outcomes.filter((each) => each === outcome).length;
  return { confirmed: total("confirmed"), rejected: total("rejected"), added: total("added") };
}

/** In words, such as "3 confirmed, 1 rejected, 0 added". It is empty for a row with no verdict. */
export function describeReviewed(
  rows: ReviewedRow[],
  { label, level }: Pick<ReviewedRow, "label" | "level">,
  group: string,
): string {
  const row = rows.find((each) => each.label === label && each.level === level && each.group === group);
  return row ? REVIEW_OUTCOMES.map((outcome) => `${count(row[outcome])} ${outcome}`).join(", ") : "";
}
