import { page, sensible } from "@/app/_http/page";
import { ExampleTurn } from "@/components/report-document/example-turn";
import { REPORT_CSS } from "@/components/report-document/styles";
import { ExampleLinks } from "@/components/reports/example-links";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { positiveIntSchema } from "@/lib/api/routes/inputs";
import { versionSchema } from "@/lib/api/routes/reports";
import { plural } from "@/lib/display";
import { labelNamer } from "@/lib/labels/catalogue";
import { withQuery } from "@/lib/paths";
import { describeMark, reportMarkSchema } from "@/lib/report/marks";
import { hasRole } from "@/lib/roles";
import { turnsBehind } from "@/lib/server/analytics/reports/turns-behind";
import { listLabels } from "@/lib/server/labels/list";

export const metadata = { title: "Turns in a report" };

export default page<{ id: string }>(async ({ actor, params: { id }, query }) => {
  const labelName = labelNamer(await listLabels(actor));
  const mark = reportMarkSchema.parse(sensible(query, reportMarkSchema));
  const { title, version, spec, rows, total, page, pages } = await turnsBehind(actor, id, mark, {
    version: versionSchema.safeParse(query).data?.version,
    page: positiveIntSchema.catch(1).parse(query.page),
  });
  return (
    <div className="mx-auto max-w-3xl space-y-6">
      <PageHeader
        title={`${labelName(mark.label ?? spec.primary)} in ${plural(total, "conversation")}`}
        parent={{ name: title, href: withQuery(`/reports/${id}`, { version }) }}
      >
        {describeMark(mark, spec)}
      </PageHeader>
      <style>{REPORT_CSS}</style>
      {total === 0 && (
        <Empty title="No turns to show">
          Their dataset may have been deleted, or they may wait for your blind reading.
        </Empty>
      )}
      <div className="report grid gap-7">
        {rows.map(({ example, source, rejected }) => (
          <ExampleTurn key={example.conversationId} example={example} name={labelName(example.label)}>
            <ExampleLinks
              reportId={id}
              version={version}
              example={example}
              source={source}
              rejected={rejected}
              canEdit={hasRole(actor, "editor")}
            />
          </ExampleTurn>
        ))}
      </div>
      {total > 0 && <Pager summary="The highest-scoring turn of each" page={page} pages={pages} />}
    </div>
  );
});
