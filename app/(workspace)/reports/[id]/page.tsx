import { headers } from "next/headers";
import { page } from "@/app/_http/page";
import { publicOrigin } from "@/app/_http/request";
import { byline, ReportDocument } from "@/components/report-document/report-document";
import { ChartTools } from "@/components/reports/chart-tools";
import { Comments } from "@/components/reports/comments";
import { ExampleLinks } from "@/components/reports/example-links";
import { ReportActions } from "@/components/reports/report-actions";
import { auditPath, settingsPath } from "@/components/reports/report-address";
import { RefreshButton, ScoreTogetherButton } from "@/components/reports/report-buttons";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { versionSchema } from "@/lib/api/routes/reports";
import { withQuery } from "@/lib/paths";
import { tablesWithRows } from "@/lib/report/csv";
import { hasRole } from "@/lib/roles";
import { listComments } from "@/lib/server/analytics/reports/comments";
import { getReport } from "@/lib/server/analytics/reports/get";
import { listShares } from "@/lib/server/analytics/reports/shares";

export const metadata = { title: "Report" };

export default page<{ id: string }>(async ({ actor, params: { id }, query }) => {
  const report = await getReport(actor, id, versionSchema.safeParse(query).data?.version);
  const { version, versions, title, notes, data, sources, isStale, exampleSources } = report;
  const canEdit = hasRole(actor, "editor");
  const sharing = canEdit ? { origin: publicOrigin(await headers()), shares: await listShares(actor, id) } : undefined;
  const actions = (
    <ReportActions
      report={{ id, version, versions, title, notes }}
      tables={tablesWithRows(report.data)}
      settingsHref={settingsPath(report)}
      sharing={sharing}
    />
  );
  const isUnclear = data.tables[0]?.rows.some(
    (row) => row.group === data.spec.contrast && row.difference?.direction === "unclear",
  );
  const isAllRead = data.tables[0]?.rows.every((row) => row.audit.audited >= row.conversations);
  const nextStep = isStale ? (
    <>
      <RefreshButton id={id} tone="primary" /> People have checked more since this version was saved.
    </>
  ) : report.answer.checked && isAllRead ? (
    <span className="text-muted text-xs">
      People have read every conversation, so only more conversations would narrow the interval.
    </span>
  ) : data.provenance.comparable ? (
    <>
      <ButtonLink href={auditPath(report)} className="no-underline!">
        {data.charted.length > 1 ? "Check this comparison" : "Check this rate"}
      </ButtonLink>
      <span className="text-muted text-xs">
        {report.answer.checked
          ? "A larger audit would narrow the interval."
          : "People read a blind sample, which corrects the rates."}
        {Object.keys(data.spec.filters).length > 0 &&
          " It is drawn from the conversations that pass this report's filters."}
      </span>
    </>
  ) : (
    <ScoreTogetherButton
      datasetIds={sources.map((source) => source.datasetId)}
      classifier={data.provenance.sources[0]?.classifier}
      next={settingsPath(report)}
    />
  );
  return (
    <div className="mx-auto max-w-5xl">
      <ReportDocument
        report={report}
        header={
          <PageHeader title={title} parent={{ name: "Reports", href: "/reports" }} actions={actions}>
            {byline(report)}
          </PageHeader>
        }
        underAnswer={
          canEdit &&
          (isStale || !report.answer.checked || isUnclear) && (
            <div className="flex flex-wrap items-center gap-3 print:hidden">{nextStep}</div>
          )
        }
        underExample={(example) => (
          <ExampleLinks
            reportId={id}
            version={version}
            example={example}
            source={exampleSources[example.conversationId]}
            inReport
            canEdit={canEdit}
          />
        )}
        linkTo={(mark) => withQuery(`/reports/${id}/turns`, { version, ...mark })}
        chartTools={<ChartTools />}
      />
      <Comments reportId={id} comments={await listComments(actor, id)} isOwner={hasRole(actor, "owner")} />
    </div>
  );
});
