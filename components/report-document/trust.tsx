import { sum } from "d3-array";
import type { ReactNode } from "react";
import { clip, count, plural } from "@/lib/display";
import type { ReportData } from "@/lib/report/build";
import type { Table } from "@/lib/report/compare";
import { trustOf } from "@/lib/report/trust";
import { describeNotBlind } from "@/lib/review/audit-words";

/** `nextStep` is a control for those who can take the step. Others read what it would be. */
export function Trust({ data, nextStep }: { data: ReportData; nextStep?: ReactNode }) {
  const { level, basis, step } = trustOf(data);
  const advice = data.provenance.comparable ? step : "Score the datasets together.";
  return (
    <section className="r-stack">
      <h2>How far to trust it</h2>
      <p>
        <b>{basis}</b> {level === "reference" ? "It is as good as they are." : evidence(data)}
      </p>
      {advice && <p className="r-muted">Next step: {advice}</p>}
      {nextStep}
    </section>
  );
}

function evidence({ tables, coverage, provenance }: ReportData): string {
  const { rows } = tables[0] as Table;
  if (rows.every(({ audit }) => audit.audited === 0)) {
    const [yes, no] = [sum(coverage, ({ triage }) => triage.confirmed), sum(coverage, ({ triage }) => triage.rejected)];
    const triaged = ` Reviewers confirmed ${count(yes)} of the ${plural(yes + no, "flag")} that they chose to judge, which changes no rate.`;
    return `A classifier both misses failures and raises false alarms, and the ranges allow for neither.${yes + no > 0 ? triaged : ""}`;
  }
  const found = (side: "ofFlagged" | "ofUnflagged") =>
    `${count(sum(rows, ({ audit }) => audit[side].positive))} of ${count(sum(rows, ({ audit }) => audit[side].audited))}`;
  const lacking = rows.filter((row) => row.rate && !row.corrected).map((row) => clip(row.group, 60));
  return [
    `They found the failure in ${found("ofFlagged")} flagged conversations, and in ${found("ofUnflagged")} unflagged ones.`,
    provenance.notBlind && describeNotBlind(provenance.notBlind),
    lacking.length > 0 &&
      `There is no corrected rate for ${lacking.join(", ")}, where some kinds of conversation were not read.`,
  ]
    .filter(Boolean)
    .join(" ");
}
