import { page, sensible } from "@/app/_http/page";
import { CheckedRate } from "@/components/audits/checked-rate";
import { UnreadNotice } from "@/components/audits/unread-notice";
import { ConversationTable } from "@/components/conversations/conversation-table";
import { FilterBar } from "@/components/conversations/filter-bar";
import { FilterNote } from "@/components/conversations/filter-note";
import { activeFilters } from "@/components/conversations/filter-words";
import { Activity } from "@/components/datasets/activity";
import { DatasetTabs } from "@/components/datasets/dataset-tabs";
import { hasGuide } from "@/components/datasets/has-guide";
import { LabelRates } from "@/components/datasets/label-rates";
import { NewerClassifierNotice } from "@/components/datasets/newer-classifier-notice";
import { SampleGuide } from "@/components/datasets/sample-guide";
import { JudgeStatus } from "@/components/judge/judge-status";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { AlertNotices } from "@/components/monitors/alert-notices";
import { ButtonLink } from "@/components/ui/button";
import { FadesWhileLoading } from "@/components/ui/fades-while-loading";
import { RefreshWhile } from "@/components/ui/refresh-while";
import { Section } from "@/components/ui/section";
import { Streamed } from "@/components/ui/streamed";
import { HowItWasRead } from "@/components/uploads/how-it-was-read";
import { ImportList } from "@/components/uploads/import-list";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { NO_POINT } from "@/lib/api/routes/drift-point";
import { labelNamer } from "@/lib/labels/catalogue";
import { fixPath } from "@/lib/paths";
import { hasReviews } from "@/lib/review/verdict";
import { hasRole } from "@/lib/roles";
import { labelInFocus } from "@/lib/server/analytics/overview/focus";
import { datasetRates } from "@/lib/server/analytics/overview/rates";
import { checkedRates } from "@/lib/server/audits/checked-rates";
import { listConversations } from "@/lib/server/conversations/list";
import { getDataset } from "@/lib/server/datasets/get";
import { definitionsOfRun } from "@/lib/server/labels/definitions";
import { listLabels } from "@/lib/server/labels/list";
import { getPulse } from "@/lib/server/live/pulse";
import { listOpenAlerts } from "@/lib/server/monitors/alerts";
import { searchOnce } from "@/lib/server/query/found";
import { findNewerVersion } from "@/lib/server/runs/newer-version";
import { Drift } from "./drift";
import { FindingsSection } from "./findings-section";
import { WaysIn } from "./ways-in";
import { Why } from "./why";

export const metadata = { title: "Dataset" };

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const filter = conversationQuerySchema.parse(sensible(query, conversationQuerySchema));
  const { pulse } = await getPulse(actor, params.id, { run: filter.run });
  const dataset = await getDataset(actor, params.id, filter.run);
  const found = await searchOnce(actor, dataset, filter);
  const [overview, conversations, newer] = await Promise.all([
    datasetRates(actor, dataset, filter),
    listConversations(actor, dataset.id, filter, found),
    dataset.busy || dataset.run?.id !== dataset.currentRunId ? null : findNewerVersion(actor, dataset.id),
  ]);
  const checked = await checkedRates(actor, dataset);
  const canEdit = hasRole(actor, "editor");
  const focus = labelInFocus(overview.labels, filter.label);
  const labels = overview.labels.map(({ label }) => label);
  const labelName = labelNamer(await listLabels(actor));
  const active = activeFilters(filter, labelName);
  const hasConversations = dataset.conversations > dataset.hidden;

  return (
    <LabelsProvider labels={await definitionsOfRun(actor, dataset.run?.id)}>
      <RefreshWhile active={dataset.busy} watch={{ datasetId: dataset.id, run: filter.run, pulse }} />
      <DatasetTabs dataset={dataset} member={actor} tab="Overview" run={filter.run} />
      <div className="mb-6 space-y-3">
        {hasGuide(dataset) && <SampleGuide datasetId={dataset.id} busy={dataset.busy} canReport={canEdit} />}
        <AlertNotices alerts={await listOpenAlerts(actor, dataset.id)} />
        <UnreadNotice count={dataset.hidden} />
        {dataset.run?.judging && <JudgeStatus dataset={dataset} canEdit={canEdit} />}
        <Activity dataset={dataset} canEdit={canEdit} />
        <HowItWasRead datasetId={dataset.id} imports={dataset.imports} canEdit={canEdit} />
        {newer && <NewerClassifierNotice datasetId={dataset.id} newer={newer} canEdit={canEdit} />}
        <WaysIn actor={actor} dataset={dataset} asked={Boolean(query.connect)} />
        {hasConversations && (
          <FilterBar labels={labels} facets={overview.facets} query={filter} total={conversations.total} />
        )}
      </div>
      <FadesWhileLoading className="space-y-10">
        {overview.classified > 0 && (
          <>
            <Streamed name="findings" height={220}>
              <FindingsSection
                actor={actor}
                dataset={dataset}
                filter={filter}
                address={query}
                isReviewed={overview.labels.some(({ reviewed }) => hasReviews(reviewed))}
              />
            </Streamed>

            <div className="grid grid-cols-1 gap-x-12 gap-y-8 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
              <LabelRates
                labelName={labelName}
                datasetId={dataset.id}
                rates={overview}
                filter={filter}
                address={query}
                focus={focus}
              />

              <Streamed name="the drift chart" height={440}>
                <Drift
                  actor={actor}
                  dataset={dataset}
                  filter={filter}
                  facets={overview.facets}
                  label={focus ?? labels[0]}
                />
              </Streamed>
            </div>

            {focus && (
              <Streamed name="why it happens" height={280}>
                <Why actor={actor} dataset={dataset} filter={filter} label={focus} />
              </Streamed>
            )}
          </>
        )}
        {checked.map((each) => (
          <CheckedRate
            key={each.auditId}
            checked={each}
            canEdit={canEdit}
            isPageFiltered={active.some(({ parameter }) => parameter !== "label" && !(parameter in NO_POINT))}
          />
        ))}
        {hasConversations && (
          <Section
            id="conversations"
            title="Conversations"
            note={active.length > 0 && <FilterNote filters={active} />}
            actions={
              canEdit &&
              focus && (
                <ButtonLink href={fixPath(dataset.id, { ...query, label: focus })}>
                  Try a fix for {labelName(focus).toLowerCase()}
                </ButtonLink>
              )
            }
          >
            <ConversationTable datasetId={dataset.id} page={conversations} query={filter} />
          </Section>
        )}
        {dataset.imports.length > 0 && (
          <ImportList datasetId={dataset.id} imports={dataset.imports} canEdit={canEdit} />
        )}
      </FadesWhileLoading>
    </LabelsProvider>
  );
});
