import { AskTheJudge } from "@/components/guard/ask-the-judge";
import { ButtonLink } from "@/components/ui/button";
import { marksOwnWork } from "@/lib/report/guarding";
import type { ReportDetail } from "@/lib/server/analytics/reports/get";
import { auditPath } from "./report-address";

/** The ways out when the guard marks its own work. `auditId` is the report's audit, if that still has work in it. */
export function SecondOpinion({ report, auditId }: { report: ReportDetail; auditId?: string }) {
  const { data, sources } = report;
  if (!marksOwnWork(data)) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 print:hidden">
      {sources.map(({ datasetId, name }) => (
        <AskTheJudge
          key={datasetId}
          datasetId={datasetId}
          labels={data.spec.labels}
          name={sources.length > 1 ? name : undefined}
        />
      ))}
      <ButtonLink href={auditId ? `/audits/${auditId}` : auditPath(report)} className="no-underline!">
        {auditId ? "Open the audit" : "Start an audit"}
      </ButtonLink>
      <span className="text-muted text-xs">
        When the judge has finished, make its run the main one and refresh the report.
      </span>
    </div>
  );
}
