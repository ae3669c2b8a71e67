import { count, percent, points } from "@/lib/display";
import { MIXED_IS, seedsCounted, teamNotes, teamVerdict } from "@/lib/experiment/team-words";
import type { TeamComparison, TeamMeasure } from "@/lib/experiment/teams";
import type { Choices } from "@/lib/report/spec";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { alignColumns, paragraphs, shorten, wrap } from "../terminal/layout";
import { printable } from "../terminal/output";
import { span } from "./text";

const prose = (text: string) => wrap(printable(text));

/** With one protocol and `--mix`, the teams are what was compared. */
export function groupingOf([first, ...others]: TeamComparison[]): Choices {
  return first?.rotates && others.length === 0 ? { by: `${METADATA_PREFIX}models`, baseline: first.mixed } : {};
}

/** After `--mix`, the teams are the question, so their answer comes first. */
export function withTeams(report: string, comparisons: TeamComparison[]): string {
  if (comparisons.length === 0) return report;
  const teams = formatTeams(comparisons);
  return (comparisons.some(({ rotates }) => rotates) ? [teams, report] : [report, teams]).join("\n");
}

function formatTeams(comparisons: TeamComparison[]): string {
  const blocks = comparisons.flatMap((comparison) => [
    prose(`One model or a mix: ${comparison.mixed}, under ${comparison.protocol}`),
    ...comparison.measures.map((measure) => [
      ...prose(`${measure.name}: ${teamVerdict(measure)} ${seedsCounted(measure)}`),
      ...table(measure),
    ]),
    prose(teamNotes(comparison).join(" ")),
  ]);
  return paragraphs(blocks);
}

function table({ seeds, mixed, singles }: TeamMeasure): string[] {
  const cells = ({ hits, rate }: TeamMeasure["mixed"]) => [`${count(hits)} of ${count(seeds)}`, span(rate, percent)];
  return alignColumns([
    ["", "Seeds", "Rate (95%)", "Mixed less this"],
    ["  Mixed", ...cells(mixed)],
    ...singles.map((single) => [
      `  ${shorten(single.team, 30)}`,
      ...cells(single),
      span(single.difference, points),
      MIXED_IS[single.mixedIs],
    ]),
  ]);
}
