import { Guarding } from "@/components/report-document/guarding";
import { Opening } from "@/components/report-document/opening";
import { Rates } from "@/components/report-document/rates";
import { REPORT_CSS } from "@/components/report-document/styles";
import { withQuery } from "@/lib/paths";
import type { ReportData } from "@/lib/report/build";
import type { Mark } from "@/lib/report/marks";
import type { ReportDetail } from "@/lib/server/analytics/reports/get";
import { NextStep } from "./next-step";
import { SecondOpinion } from "./second-opinion";

interface Props {
  report: ReportDetail;
  /** The report's audit, if that still has work in it. */
  auditId?: string;
  canEdit: boolean;
  /** Findings that the report has no measure for. */
  morePoints?: string[];
  /** Leaves the second key out of the rates, where the page has those already. */
  isPooled?: boolean;
}

/** The saved report's own opening and rates, so that an experiment and its report cannot disagree. */
export function ReportAnswer({ report, auditId, canEdit, morePoints, isPooled }: Props) {
  const { id, version, data } = report;
  const view = { data, linkTo: (mark: Mark) => withQuery(`/reports/${id}/turns`, { version, ...mark }) };
  return (
    <div className="report -mt-8">
      <style>{REPORT_CSS}</style>
      <Opening
        view={view}
        morePoints={morePoints}
        underCautions={canEdit && <SecondOpinion report={report} auditId={auditId} />}
        nextStep={
          canEdit && (
            <div className="flex flex-wrap items-center gap-3">
              <NextStep report={report} auditId={auditId} />
            </div>
          )
        }
      />
      <Rates view={isPooled ? { ...view, data: pooled(data) } : view} />
      <Guarding data={data} />
    </div>
  );
}

function pooled(data: ReportData): ReportData {
  return { ...data, tables: data.tables.filter(({ level }) => level === null), spec: { ...data.spec, within: "none" } };
}
