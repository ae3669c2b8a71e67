import type { Estimate } from "@/lib/stats/intervals";
import type { ReportData } from "./build";

const isSame = (a?: Estimate | null, b?: Estimate | null) => Boolean(a && b && Math.abs(a.value - b.value) < 1e-9);

/**
 * A label's timing, as it is shown. Where the share flagged by the common turn is simply the rate, it takes the rate's
 * interval and difference, so that one result has one range. Any other difference does not pair scenarios.
 */
export function timingOf({ tables, charted }: ReportData, { label, timing }: ReportData["drift"][number]) {
  const rows = tables.find((table) => table.label === label && table.level === null)?.rows;
  const repeated = timing.groups.map(({ byCommonTurn }, place) =>
    rows?.find(({ group, rate }) => group === charted[place] && isSame(rate, byCommonTurn)),
  );
  return {
    ...timing,
    repeatsRates: repeated.every(Boolean),
    groups: timing.groups.map((group, place) => {
      const row = repeated[place];
      const difference = (repeated[0] && row?.difference?.raw) || group.difference;
      return { ...group, byCommonTurn: row?.rate ?? group.byCommonTurn, difference };
    }),
  };
}
