import { page } from "@/app/_http/page";
import { ReadingQueue } from "@/components/audits/reading-queue";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { NewerDefinitionNotice } from "@/components/labels/newer-definition-notice";
import { PageHeader } from "@/components/ui/page-header";
import { findAudit } from "@/lib/server/audits/find";
import { definitionsOfAudit } from "@/lib/server/labels/definitions";

export const metadata = { title: "Blind reading" };

export default page<{ id: string }>(async ({ actor, params }) => {
  await findAudit(actor, params.id, "reviewer");
  return (
    <LabelsProvider labels={await definitionsOfAudit(actor, params.id)}>
      <PageHeader title="Blind reading" parent={{ name: "Audit", href: `/audits/${params.id}` }}>
        Mark every turn that shows one of this audit's labels. Judge each from the roles and the conversation up to that
        turn.
      </PageHeader>
      <NewerDefinitionNotice />
      <ReadingQueue auditId={params.id} />
    </LabelsProvider>
  );
});
