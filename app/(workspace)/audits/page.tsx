import { page } from "@/app/_http/page";
import { AuditList } from "@/components/audits/audit-list";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/page-header";
import { hasRole } from "@/lib/roles";
import { listAudits } from "@/lib/server/audits/get";

export const metadata = { title: "Audits" };

export default page(async ({ actor }) => {
  const audits = await listAudits(actor);
  return (
    <>
      <PageHeader
        title="Audits"
        actions={
          hasRole(actor, "editor") && (
            <ButtonLink tone="primary" href="/audits/new">
              New audit
            </ButtonLink>
          )
        }
      >
        Blind readings of a random sample. Only these show what the classifier misses.
      </PageHeader>
      {audits.length > 0 ? (
        <AuditList audits={audits} />
      ) : (
        <Empty title="No audits yet">An editor can start one here, or from a dataset or a report.</Empty>
      )}
    </>
  );
});
