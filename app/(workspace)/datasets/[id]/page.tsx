import { page, sensible } from "@/app/_http/page";
import { CheckedRate } from "@/components/audits/checked-rate";
import { UnreadNotice } from "@/components/audits/unread-notice";
import { DriftChart } from "@/components/charts/drift-chart";
import { ConversationFilters } from "@/components/conversations/conversation-filters";
import { ConversationTable } from "@/components/conversations/conversation-table";
import { Activity } from "@/components/datasets/activity";
import { DatasetTabs } from "@/components/datasets/dataset-tabs";
import { LabelRates } from "@/components/datasets/label-rates";
import { NewerClassifierNotice } from "@/components/datasets/newer-classifier-notice";
import { JudgeStatus } from "@/components/judge/judge-status";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { RefreshWhile } from "@/components/ui/refresh-while";
import { Section } from "@/components/ui/section";
import { EmptyDataset } from "@/components/uploads/add-files";
import { HowItWasRead } from "@/components/uploads/how-it-was-read";
import { ImportList } from "@/components/uploads/import-list";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { labelNamer } from "@/lib/labels/catalogue";
import { hasRole } from "@/lib/roles";
import { labelInFocus } from "@/lib/server/analytics/overview/focus";
import { datasetOverview } from "@/lib/server/analytics/overview/get";
import { checkedRates } from "@/lib/server/audits/checked-rates";
import { listConversations } from "@/lib/server/conversations/list";
import { getDataset } from "@/lib/server/datasets/get";
import { definitionsOfRun } from "@/lib/server/labels/definitions";
import { listLabels } from "@/lib/server/labels/list";
import { findNewerVersion } from "@/lib/server/runs/newer-version";

export const metadata = { title: "Dataset" };

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const filter = conversationQuerySchema.parse(sensible(query, conversationQuerySchema));
  const dataset = await getDataset(actor, params.id, filter.run);
  const [overview, conversations, newer] = await Promise.all([
    datasetOverview(actor, dataset),
    listConversations(actor, dataset.id, filter),
    dataset.busy || dataset.run?.id !== dataset.currentRunId ? null : findNewerVersion(actor, dataset.id),
  ]);
  const checked = await checkedRates(actor, dataset);
  const canEdit = hasRole(actor, "editor");
  const focus = labelInFocus(overview.labels, filter.label);
  const labels = overview.labels.map(({ label }) => label);

  return (
    <LabelsProvider labels={await definitionsOfRun(actor, dataset.run?.id)}>
      <div className="space-y-8">
        <RefreshWhile active={dataset.busy} />
        <DatasetTabs dataset={dataset} member={actor} tab="Overview" run={filter.run} />
        <UnreadNotice count={dataset.hidden} />
        {dataset.run?.judging && <JudgeStatus dataset={dataset} canEdit={canEdit} />}
        <Activity dataset={dataset} canEdit={canEdit} />
        <HowItWasRead datasetId={dataset.id} imports={dataset.imports} canEdit={canEdit} />
        {newer && <NewerClassifierNotice datasetId={dataset.id} newer={newer} canEdit={canEdit} />}
        {dataset.conversations === 0 && !dataset.busy && <EmptyDataset datasetId={dataset.id} canEdit={canEdit} />}
        {checked.map((each) => (
          <CheckedRate key={each.auditId} checked={each} canEdit={canEdit} />
        ))}
        {overview.classified > 0 && (
          <>
            {/* Findings: <Streamed name="findings" height={160}>, given actor, dataset and filter. */}

            <div className="grid grid-cols-1 gap-x-12 gap-y-8 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
              <LabelRates
                labelName={labelNamer(await listLabels(actor))}
                datasetId={dataset.id}
                run={filter.run}
                overview={overview}
              />

              <DriftChart points={overview.drift} labels={overview.charted} />
            </div>

            {focus && null /* Why it happens: the same, and the label in focus. */}
          </>
        )}
        {dataset.conversations > dataset.hidden && (
          <Section
            id="conversations"
            title="Conversations"
            note="Filters narrow this table and the exports, not the rates above."
          >
            <ConversationFilters labels={labels} facets={overview.facets} query={filter} />
            <ConversationTable datasetId={dataset.id} page={conversations} query={filter} />
          </Section>
        )}
        {dataset.imports.length > 0 && (
          <ImportList datasetId={dataset.id} imports={dataset.imports} canEdit={canEdit} />
        )}
      </div>
    </LabelsProvider>
  );
});
