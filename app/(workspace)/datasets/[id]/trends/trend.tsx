import { ConversationTable } from "@/components/conversations/conversation-table";
import { FilterBar } from "@/components/conversations/filter-bar";
import { activeFilters } from "@/components/conversations/filter-words";
import { describeGaps, whyNoResults } from "@/components/coverage/coverage";
import { alertsOn, classifierChanges } from "@/components/trends/marks";
import { PointTable } from "@/components/trends/point-table";
import { TrendSection } from "@/components/trends/trend-section";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { FadesWhileLoading } from "@/components/ui/fades-while-loading";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { stepSchema } from "@/lib/api/routes/trends";
import { labelNamer } from "@/lib/labels/catalogue";
import { datasetPath, type Query } from "@/lib/paths";
import type { Actor } from "@/lib/server/access/actor";
import { labelInFocus } from "@/lib/server/analytics/overview/focus";
import { datasetRates } from "@/lib/server/analytics/overview/rates";
import { datasetTrend } from "@/lib/server/analytics/trends/get";
import { listConversations } from "@/lib/server/conversations/list";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import { listLabels } from "@/lib/server/labels/list";
import { listAlerts } from "@/lib/server/monitors/alerts";
import { searchOnce } from "@/lib/server/query/found";
import { groupKeyOptions, METADATA_PREFIX } from "@/lib/transcript/grouping";

interface Props {
  actor: Actor;
  dataset: DatasetDetail;
  filter: ConversationQuery;
  address: Query;
}

/** The filter bar, the trend, and the table of a chosen point. */
export async function Trend({ actor, dataset, filter, address }: Props) {
  const cause = whyNoResults(dataset);
  if (cause || !dataset.run) {
    return (
      <Empty
        title={cause ?? "Nothing is classified"}
        action={<ButtonLink href={datasetPath(dataset.id, { run: filter.run })}>Go to the overview</ButtonLink>}
      >
        A trend shows each label's rate by hour, day or week, once conversations are classified.{" "}
        {describeGaps(dataset) ||
          "On the overview you can add logs that have times, or connect agents that are running."}
      </Empty>
    );
  }
  const { labels: rates, facets } = await datasetRates(actor, dataset, filter);
  const labels = rates.map(({ label }) => label);
  const label = labelInFocus(rates, filter.label) ?? labels[0] ?? "";
  const labelName = labelNamer(await listLabels(actor));
  const { split, during, run } = filter;
  const step = stepSchema.safeParse(address.step).data;
  const trend = await datasetTrend(actor, dataset, filter, {
    label,
    step,
    split,
    keys: facets.metadata.map(({ key }) => key),
  });
  const table = await listConversations(actor, dataset.id, filter, await searchOnce(actor, dataset, filter));
  const alerts = await listAlerts(actor, dataset.id);
  const keys = ["none", ...(facets.models.length > 1 ? ["model"] : []), "agent", "role"];
  const splits = groupKeyOptions(keys, facets.metadata, split ?? "none").map(([key = "", name]) =>
    key === "none" ? ["", "Not split"] : [key, `Split by ${key.startsWith(METADATA_PREFIX) ? name : key}`],
  );
  const chosen = activeFilters(filter, labelName).map(({ text }) => text.replace("In the table: ", ""));
  const isScored = labels.includes(label);

  return (
    <div className="space-y-6">
      <FilterBar
        labels={labels}
        facets={facets}
        query={filter}
        total={table.total}
        tablePage={during ? undefined : datasetPath(dataset.id, { ...address, step: undefined })}
      />
      <FadesWhileLoading className="space-y-10">
        {isScored && trend.steps.length > 0 ? (
          <TrendSection
            trend={trend}
            label={label}
            labels={labels}
            labelName={labelName(label)}
            filter={filter}
            splits={splits}
            gaps={describeGaps(dataset)}
            happenings={[...classifierChanges(dataset.runs, dataset.run), ...alertsOn(label, alerts)]}
          />
        ) : (
          <Empty
            title={isScored ? "No classified conversation matches" : "This run does not score that label"}
            action={
              <ButtonLink href={`${datasetPath(dataset.id)}/trends${run ? `?run=${run}` : ""}`}>
                Clear filters
              </ButtonLink>
            }
          >
            {isScored ? "Try fewer filters, or other dates." : "Choose another label."}
          </Empty>
        )}
        {during && (
          <PointTable key={[during, filter.line].join()} note={chosen.join(" · ")}>
            {table.total > 0 ? (
              <ConversationTable datasetId={dataset.id} page={table} query={filter} />
            ) : (
              <p className="text-muted">No conversation at this point is flagged.</p>
            )}
          </PointTable>
        )}
      </FadesWhileLoading>
    </div>
  );
}
