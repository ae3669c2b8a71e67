import { page, sensible } from "@/app/_http/page";
import { UnreadNotice } from "@/components/audits/unread-notice";
import { DatasetTabs } from "@/components/datasets/dataset-tabs";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { AlertNotices } from "@/components/monitors/alert-notices";
import { RefreshWhile } from "@/components/ui/refresh-while";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { getDataset } from "@/lib/server/datasets/get";
import { definitionsOfRun } from "@/lib/server/labels/definitions";
import { getPulse } from "@/lib/server/live/pulse";
import { listOpenAlerts } from "@/lib/server/monitors/alerts";
import { Monitors } from "./monitors";
import { Trend } from "./trend";

export const metadata = { title: "Trends" };

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const filter = conversationQuerySchema.parse(sensible(query, conversationQuerySchema));
  const { pulse } = await getPulse(actor, params.id, { run: filter.run });
  const dataset = await getDataset(actor, params.id, filter.run);
  return (
    <LabelsProvider labels={await definitionsOfRun(actor, dataset.run?.id)}>
      <RefreshWhile active={dataset.busy} watch={{ datasetId: dataset.id, run: filter.run, pulse }} />
      <DatasetTabs dataset={dataset} member={actor} tab="Trends" run={filter.run} />
      <div className="mb-6 space-y-3 empty:hidden">
        <AlertNotices alerts={await listOpenAlerts(actor, dataset.id)} />
        <UnreadNotice count={dataset.hidden} />
      </div>
      <div className="space-y-10">
        <Trend actor={actor} dataset={dataset} filter={filter} address={query} />
        <Monitors actor={actor} datasetId={dataset.id} label={filter.label} />
      </div>
    </LabelsProvider>
  );
});
