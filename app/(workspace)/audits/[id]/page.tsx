import { page } from "@/app/_http/page";
import { ReadButton } from "@/components/audits/audit-list";
import { AuditNotes } from "@/components/audits/audit-notes";
import { AuditReviewers } from "@/components/audits/audit-reviewers";
import { AUDIT_STATES, auditTitle } from "@/components/audits/audit-title";
import { AuditAnswer } from "@/components/audits/checked-rate";
import { StrataTable } from "@/components/audits/strata-table";
import { UseInReport } from "@/components/audits/use-in-report";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { NewerDefinitionNotice } from "@/components/labels/newer-definition-notice";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { day, plural } from "@/lib/display";
import { labelNamer } from "@/lib/labels/catalogue";
import { datasetPath } from "@/lib/paths";
import { hasRole } from "@/lib/roles";
import { checkedRates } from "@/lib/server/audits/checked-rates";
import { getAudit } from "@/lib/server/audits/get";
import { getDataset } from "@/lib/server/datasets/get";
import { definitionsOfAudit } from "@/lib/server/labels/definitions";
import { listLabels } from "@/lib/server/labels/list";
import { listMembers } from "@/lib/server/members/list";

export const metadata = { title: "Audit" };

export default page<{ id: string }>(async ({ actor, params }) => {
  const labelName = labelNamer(await listLabels(actor));
  const audit = await getAudit(actor, params.id);
  const candidates = hasRole(actor, "editor")
    ? (await listMembers(actor)).filter((member) => hasRole(member, "reviewer"))
    : undefined;
  const results = audit.sources.flatMap(({ dataset }) =>
    ["Disputes", "Quality"].map((tab) => (
      <ButtonLink key={dataset.id + tab} href={`${datasetPath(dataset.id)}/${tab.toLowerCase()}`}>
        {audit.sources.length > 1 ? `${tab}: ${dataset.name}` : tab}
      </ButtonLink>
    )),
  );
  // An open audit shows no rate here, where its readers come to start reading.
  const answers = await Promise.all(
    (audit.state === "open" ? [] : audit.sources).map(async ({ dataset }) => {
      const rates = await checkedRates(actor, await getDataset(actor, dataset.id));
      return { dataset, checked: rates.find(({ auditId }) => auditId === audit.id) };
    }),
  );
  const classifiers = new Set(audit.sources.map(({ run }) => `${run.classifier} ${run.version}`));
  return (
    <LabelsProvider labels={await definitionsOfAudit(actor, params.id)}>
      <PageHeader
        title={auditTitle(audit)}
        parent={{ name: "Audits", href: "/audits" }}
        actions={
          audit.mine > 0 ? (
            <ReadButton audit={audit} />
          ) : (
            <>
              {results}
              {hasRole(actor, "editor") && audit.standing.givesRate && (
                <UseInReport report={audit.report} tone="primary" />
              )}
            </>
          )
        }
      >
        {AUDIT_STATES[audit.state]} · {plural(audit.size, "conversation")} · {audit.labels.map(labelName).join(", ")}
      </PageHeader>
      <NewerDefinitionNotice />
      <AuditNotes audit={audit} />
      {answers.map(
        ({ dataset, checked }) =>
          checked && (
            <AuditAnswer key={dataset.id} checked={checked} dataset={answers.length > 1 ? dataset.name : undefined} />
          ),
      )}
      <div className="grid grid-cols-1 items-start gap-x-16 gap-y-8 lg:grid-cols-2">
        <AuditReviewers audit={audit} candidates={candidates} />
        <Section
          title="The sample"
          note={`Drawn on ${day(audit.createdAt)} with seed ${audit.seed}, by the flags of ${[...classifiers].join(" and ")}.${audit.hidePrompts ? " Prompts are hidden." : ""}`}
        >
          {audit.strata ? (
            <StrataTable strata={audit.strata} />
          ) : (
            <p className="text-muted">
              How the sample divides into groups and flags is hidden from you until you have read your conversations.
            </p>
          )}
        </Section>
      </div>
    </LabelsProvider>
  );
});
