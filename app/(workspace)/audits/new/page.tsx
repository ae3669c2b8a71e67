import { page } from "@/app/_http/page";
import { AuditForm } from "@/components/audits/audit-form";
import { requestInAddress } from "@/components/reports/report-address";
import { PageHeader } from "@/components/ui/page-header";
import { groupBySchema } from "@/lib/api/routes/audits";
import { idListSchema } from "@/lib/api/routes/inputs";
import { describeFilters } from "@/lib/review/audit-words";
import { planAudit } from "@/lib/server/audits/plan";

export const metadata = { title: "New audit" };

export default page(async ({ actor, query }) => {
  const plan = await planAudit(actor, {
    datasetIds: query.datasets?.split(",") ?? [],
    labels: idListSchema.safeParse(query.labels?.split(",")).data,
    groupBy: groupBySchema.safeParse(query.by).data,
    filters: requestInAddress(query).filters,
  });
  return (
    <>
      <PageHeader
        title={`New audit of ${plan.datasets.map(({ name }) => name).join(" and ")}`}
        parent={{ name: "Audits", href: "/audits" }}
      >
        {describeFilters(plan.filters)}
      </PageHeader>
      <AuditForm plan={plan} />
    </>
  );
});
