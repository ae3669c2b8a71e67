import { headers } from "next/headers";
import { page } from "@/app/_http/page";
import { publicOrigin } from "@/app/_http/request";
import { byline, ReportDocument } from "@/components/report-document/report-document";
import { ChartTools } from "@/components/reports/chart-tools";
import { Comments } from "@/components/reports/comments";
import { CopySummary } from "@/components/reports/copy-summary";
import { ExampleLinks } from "@/components/reports/example-links";
import { NextStep } from "@/components/reports/next-step";
import { ReportActions } from "@/components/reports/report-actions";
import { settingsPath } from "@/components/reports/report-address";
import { SecondOpinion } from "@/components/reports/second-opinion";
import { PageHeader } from "@/components/ui/page-header";
import { versionSchema } from "@/lib/api/routes/reports";
import { withQuery } from "@/lib/paths";
import { chatSummary } from "@/lib/report/chat-summary";
import { tablesWithRows } from "@/lib/report/csv";
import { hasRole } from "@/lib/roles";
import { auditInHand } from "@/lib/server/analytics/reports/audits";
import { listComments } from "@/lib/server/analytics/reports/comments";
import { getReport } from "@/lib/server/analytics/reports/get";
import { listShares } from "@/lib/server/analytics/reports/shares";

export const metadata = { title: "Report" };

export default page<{ id: string }>(async ({ actor, params: { id }, query }) => {
  const report = await getReport(actor, id, versionSchema.safeParse(query).data?.version);
  const { version, versions, title, notes, exampleSources } = report;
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
  const auditId = canEdit ? await auditInHand(actor, report) : undefined;
  return (
    <div className="mx-auto max-w-5xl">
      <ReportDocument
        report={report}
        header={
          <PageHeader title={title} parent={{ name: "Reports", href: "/reports" }} actions={actions}>
            {byline(report)}
          </PageHeader>
        }
        underAnswer={<CopySummary text={chatSummary(report)} version={version} />}
        underCautions={canEdit && <SecondOpinion report={report} auditId={auditId} />}
        nextStep={
          canEdit && (
            <div className="flex flex-wrap items-center gap-3 print:hidden">
              <NextStep report={report} auditId={auditId} />
            </div>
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
