import { page } from "@/app/_http/page";
import { AuditForm } from "@/components/audits/audit-form";
import { DatasetChoice } from "@/components/audits/dataset-choice";
import { OtherDates } from "@/components/conversations/other-dates";
import { requestInAddress } from "@/components/reports/report-address";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { groupBySchema } from "@/lib/api/routes/audits";
import { idListSchema } from "@/lib/api/routes/inputs";
import { describeFilters } from "@/lib/review/audit-words";
import { requireRole } from "@/lib/server/access/actor";
import { getHome } from "@/lib/server/analytics/home/get";
import { planAudit } from "@/lib/server/audits/plan";
import { isServiceError } from "@/lib/server/errors";

export const metadata = { title: "New audit" };

const PARENT = { name: "Audits", href: "/audits" };

export default page(async ({ actor, query }) => {
  if (!query.datasets) {
    requireRole(actor, "editor");
    return (
      <>
        <PageHeader title="New audit" parent={PARENT}>
          Choose the dataset whose rates people should check.
        </PageHeader>
        <DatasetChoice datasets={(await getHome(actor)).datasets} />
      </>
    );
  }
  const { filters } = requestInAddress(query);
  const plan = await planAudit(actor, {
    datasetIds: query.datasets.split(","),
    labels: idListSchema.safeParse(query.labels?.split(",")).data,
    groupBy: groupBySchema.safeParse(query.by).data,
    filters,
  }).catch((error) =>
    (filters.from || filters.to) && isServiceError(error) && error.code === "invalid"
      ? error.message
      : Promise.reject(error),
  );
  if (typeof plan === "string") {
    return (
      <>
        <PageHeader title="New audit" parent={PARENT} />
        <div className="grid max-w-3xl gap-5">
          <OtherDates />
          <Notice>{plan}</Notice>
        </div>
      </>
    );
  }
  return (
    <>
      <PageHeader title={`New audit of ${plan.datasets.map(({ name }) => name).join(" and ")}`} parent={PARENT}>
        {describeFilters(plan.filters)}
      </PageHeader>
      <AuditForm key={JSON.stringify(plan.filters)} plan={plan} />
    </>
  );
});
