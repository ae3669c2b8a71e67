import { count, percent, points } from "@/lib/display";
import { MIXED_IS, seedsLeftOut, teamNotes } from "@/lib/experiment/team-words";
import { besideReport, fromMixed, type TeamComparison, type TeamMeasure } from "@/lib/experiment/teams";
import type { ReportData } from "@/lib/report/build";
import { comparesTeams, TEAM_KEY, teamVerdict } from "@/lib/report/mix";
import type { Choices } from "@/lib/report/spec";
import { alignColumns, paragraphs, shorten, wrap } from "../terminal/layout";
import { printable } from "../terminal/output";
import { formatReport, span } from "./text";

const prose = (text: string) => wrap(printable(text));

/** With one protocol and `--mix`, the teams are what was compared. */
export function groupingOf([first, ...others]: TeamComparison[]): Choices {
  return first?.rotates && others.length === 0 ? { by: TEAM_KEY, baseline: first.mixed } : {};
}

/** After `--mix`, the teams are the question, so their answer comes first. */
export function formatWithTeams(data: ReportData, all: TeamComparison[]): string {
  const [report, comparisons] = [formatReport(data), besideReport(all, data.spec)];
  if (comparisons.length === 0) return report;
  const teams = formatTeams(comparisons);
  const leads = !comparesTeams(data.spec) && comparisons.some(({ rotates }) => rotates);
  return (leads ? [teams, report] : [report, teams]).join("\n");
}

function formatTeams(comparisons: TeamComparison[]): string {
  const blocks = comparisons.flatMap((comparison) => [
    prose(`One model or a mix: ${comparison.mixed}, under ${comparison.protocol}`),
    ...comparison.measures.map((measure) => [
      ...prose(`${measure.name}: ${teamVerdict(measure.singles)} ${seedsLeftOut(measure)}`.trim()),
      ...table(measure),
    ]),
    prose(teamNotes(comparison).join(" ")),
  ]);
  return paragraphs(blocks);
}

function table({ seeds, mixed, singles }: TeamMeasure): string[] {
  const cells = ({ hits, rate }: TeamMeasure["mixed"]) => [`${count(hits)} of ${count(seeds)}`, span(rate, percent)];
  return alignColumns([
    ["", "Conversations", "Rate (95%)", "Difference in points"],
    ["  Mixed", ...cells(mixed)],
    ...singles.map((single) => [
      `  ${shorten(single.team, 30)}`,
      ...cells(single),
      span(fromMixed(single), points),
      MIXED_IS[single.mixedIs],
    ]),
  ]);
}
