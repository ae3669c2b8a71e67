import { type Estimate, wilsonShare } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { sizeToTellApart } from "@/lib/stats/sample-size";
import type { ReportData } from "./build";
import { ALPHA, primaryRows, type Row, type Table } from "./compare";

/** A difference that is surely smaller than this is too small to matter. */
export const NEGLIGIBLE = 0.05;
const NOTABLE = 0.1;
/** Rates are close if the smaller is within this share of the larger. */
const CLOSE = 0.2;
/** With a wider interval, close rates say nothing. */
const WIDEST_TELLING = 0.4;

/** `same` rules out a difference that matters. `flat` saw none, but cannot rule one out. */
export type Finding = "better" | "worse" | "same" | "flat" | "early";

/** One group against the baseline, by the corrected rates if both have one. */
export interface Contrast {
  row: Row;
  base: Row;
  from: number;
  to: number;
  gap: Estimate;
  checked: boolean;
  finding: Finding;
}

export function contrastsOf({ spec, tables }: ReportData, { rows } = tables[0] as Table): Contrast[] {
  const base = rows.find(({ group }) => group === spec.baseline) as Row;
  return rows.flatMap((row) => {
    if (!row.difference) return [];
    const { raw, corrected, direction } = row.difference;
    const rateIn = (each: Row) => ((corrected ? each.corrected : each.rate) as Estimate).value;
    const seen = { row, base, from: rateIn(base), to: rateIn(row), gap: corrected ?? raw, checked: corrected !== null };
    const sure = direction === "lower" ? "better" : "worse";
    return { ...seen, finding: direction === "unclear" ? unsureFinding(seen) : sure };
  });
}

type Seen = Pick<Contrast, "from" | "to" | "gap">;

function unsureFinding(seen: Seen): Finding {
  const { low, high } = seen.gap;
  if (-low < NEGLIGIBLE && high < NEGLIGIBLE) return "same";
  return areClose(seen) && low < 0 && high > 0 && high - low <= WIDEST_TELLING ? "flat" : "early";
}

function areClose({ from, to }: Seen): boolean {
  return Math.abs(to - from) <= Math.min(NOTABLE, CLOSE * Math.max(from, to));
}

/**
 * The conversations on each side that would settle an open comparison. If hardly any difference was seen, that would
 * be endless, so it is the number that would show a difference of `toShow`. `isFurther` marks a stricter test.
 */
export function sizeNeeded(data: ReportData, contrast: Contrast) {
  const { row, base, from, to, checked } = contrast;
  const primary = primaryRows(data.tables, data.spec);
  const further = data.tables.flatMap(({ rows }) => rows.filter((each) => each.difference)).length - primary.length;
  const isPrimary = primary.includes(row);
  const test = {
    alpha: ALPHA / Math.max(1, isPrimary ? primary.length : further),
    design: checked ? 1 : designOf(contrast),
  };
  const have = Math.min(...[row, base].map((each) => (checked ? each.audit.audited : each.conversations)));
  const middle = (from + to) / 2;
  const plans: { size: number; toShow?: number }[] =
    areClose(contrast) || Math.abs(to - from) < NEGLIGIBLE / 2
      ? [NOTABLE, NEGLIGIBLE].map((toShow) => {
          const lower = Math.min(1 - toShow, Math.max(0, middle - toShow / 2));
          return { size: sizeToTellApart(lower, lower + toShow, test), toShow };
        })
      : [{ size: sizeToTellApart(from, to, test) }];
  const plan = plans.find(({ size }) => size > have);
  return plan && { ...plan, isFurther: !isPrimary && further > 1 };
}

/** What pairing and repeats did to the saved interval, against one for as many unrelated conversations. */
function designOf({ row, base, from, to, gap }: Contrast): number {
  const plain = difference(wilsonShare(to, row.conversations), wilsonShare(from, base.conversations))();
  return ((gap.high - gap.low) / (plain.high - plain.low)) ** 2;
}
