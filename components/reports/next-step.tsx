import { ButtonLink } from "@/components/ui/button";
import { trustOf } from "@/lib/report/trust";
import type { ReportDetail } from "@/lib/server/analytics/reports/get";
import { auditPath, settingsPath } from "./report-address";
import { RefreshButton, ScoreTogetherButton } from "./report-buttons";

/** The one step that would raise trust in a report. `auditId` is its audit, if that still has work in it. */
export function NextStep({ report, auditId }: { report: ReportDetail; auditId?: string }) {
  const { id, data, sources, isStale } = report;
  if (!data.provenance.comparable) {
    return (
      <ScoreTogetherButton
        datasetIds={sources.map((source) => source.datasetId)}
        classifier={data.provenance.sources[0]?.classifier}
        next={settingsPath(report)}
      />
    );
  }
  if (isStale) {
    return (
      <>
        <RefreshButton id={id} tone="primary" /> The audit has moved on since this version was saved.
      </>
    );
  }
  const { step, level } = trustOf(data);
  if (!step) return "People have read every conversation, so only more conversations would narrow the ranges.";
  const check = data.charted.length > 1 ? "Check this comparison" : "Check this rate";
  return (
    <ButtonLink href={auditId ? `/audits/${auditId}` : auditPath(report)} className="no-underline!">
      {auditId ? "Open the audit" : level === "unchecked" ? check : "Start a larger audit"}
    </ButtonLink>
  );
}
