import { sum } from "d3-array";
import { describeScorers } from "@/lib/classify/scored-by";
import { count, percent, plural, points } from "@/lib/display";
import { labelName } from "@/lib/labels/catalogue";
import { conclusion } from "@/lib/report/answer";
import type { ReportData } from "@/lib/report/build";
import { smallPrint } from "@/lib/report/chat-summary";
import { describeGuarding, marksOwnWork } from "@/lib/report/guarding";
import { headlineOf } from "@/lib/report/headline";
import { describeReviewed } from "@/lib/report/reviewed";
import { tuningSentence } from "@/lib/report/tuning";
import { describeFilters } from "@/lib/review/audit-words";
import { NOT_A_CORRECTED_RATE } from "@/lib/review/verdict";
import type { Estimate } from "@/lib/stats/intervals";
import { alignColumns, paragraphs, shorten, wrap } from "../terminal/layout";
import { printable } from "../terminal/output";

export const span = (estimate: Estimate | null | undefined, format: (value: number) => string) =>
  estimate ? `${format(estimate.value)} (${format(estimate.low)} to ${format(estimate.high)})` : "";

export function formatReport(data: ReportData): string {
  const { verdict, numbers, points: lines } = headlineOf(data);
  const rows = data.tables.flatMap((table) => [
    [labelName(table.label)],
    ...table.rows.map(({ group, flagged, conversations, rate, difference }) => [
      `  ${shorten(group, 30)}`,
      `${count(flagged)} of ${count(conversations)}`,
      span(rate, (share) => percent(share)),
      span(difference?.raw, points),
      difference && difference.direction !== "unclear" ? conclusion(data, table, difference) : "",
    ]),
  ]);
  const reviewed = data.reviewed.map((row) => [
    labelName(row.label),
    shorten(row.group, 30),
    describeReviewed(data.reviewed, row, row.group),
  ]);
  const left = sum(data.coverage, ({ unclassified, failed }) => unclassified + failed);
  return paragraphs([
    [verdict, numbers, ...lines.map((line) => `- ${line}`)].map(printable).flatMap(wrap),
    wrap(printable(`${smallPrint(data)} ${describeFilters(data.spec.filters)}`.trim())),
    data.provenance.sources.flatMap(({ tuning }) => (tuning ? wrap(printable(tuningSentence(tuning))) : [])),
    alignColumns([["", "Conversations", "Rate (95%)", data.charted.length > 1 ? "Difference in points" : ""], ...rows]),
    data.guarding ? wrap(printable(describeGuarding(data.guarding))) : [],
    marksOwnWork(data) ? ["For a second opinion, run this again with --judge."] : [],
    reviewed.length > 0 ? [...alignColumns(reviewed), ...wrap(NOT_A_CORRECTED_RATE)] : [],
    data.provenance.sources.flatMap(({ scoredBy }) => (scoredBy ? describeScorers(scoredBy) : [])),
    left > 0 ? [`${plural(left, "conversation")} not classified or failed, and left out.`] : [],
    data.scenarios?.resampled
      ? [`The intervals allow for ${plural(data.scenarios.count, "scenario")} that repeat.`]
      : [],
  ]);
}
