import type { ComponentProps } from "react";
import { ReportAnswer } from "@/components/reports/report-answer";
import { AnswerCard } from "@/components/ui/answer-card";
import { mixHeadline, panelFindings } from "@/lib/experiment/team-words";
import { besideReport, type TeamComparison } from "@/lib/experiment/teams";
import { TeamTables } from "./team-table";

interface Props extends ComponentProps<typeof ReportAnswer> {
  comparisons: TeamComparison[];
  datasetId: string;
}

/** Opens with whether mixing helped: in the report's own words if it compares the teams, and otherwise above it. */
export function TeamAnswer({ comparisons: all, datasetId, report, ...rest }: Props) {
  const { spec } = report.data;
  const comparisons = besideReport(all, spec);
  const headline = mixHeadline(comparisons, spec.primary);
  const tables = <TeamTables comparisons={comparisons} datasetId={datasetId} />;
  if (!headline)
    return (
      <>
        <ReportAnswer report={report} morePoints={panelFindings(comparisons, spec.primary)} {...rest} />
        {tables}
      </>
    );
  return (
    <>
      <section aria-label="Whether mixing helped" className="-mt-2">
        <AnswerCard verdict={headline.verdict}>
          {[headline.numbers, ...headline.points].map((line) => (
            <p key={line}>{line}</p>
          ))}
          <p className="text-muted text-xs">This counts a classifier's flags, not checked by people.</p>
        </AnswerCard>
      </section>
      {tables}
      <h2 className="mt-4 font-semibold">The report, over all the teams together</h2>
      <ReportAnswer report={report} isPooled {...rest} />
    </>
  );
}
