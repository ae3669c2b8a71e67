import { page, sensible } from "@/app/_http/page";
import { DatasetTabs } from "@/components/datasets/dataset-tabs";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { DisputeList } from "@/components/review/dispute-list";
import { Empty } from "@/components/ui/empty";
import { UrlSelect } from "@/components/ui/url-select";
import { disputeQuerySchema } from "@/lib/api/routes/verdicts";
import { hasRole } from "@/lib/roles";
import { getDataset } from "@/lib/server/datasets/get";
import { definitionsOfRun } from "@/lib/server/labels/definitions";
import { listDisputes } from "@/lib/server/verdicts/disputes";

export const metadata = { title: "Disputes" };

const VIEWS = [
  ["open", "To decide"],
  ["settled", "Decided"],
];

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const dataset = await getDataset(actor, params.id, query.run);
  const wanted = disputeQuerySchema.parse(sensible(query, disputeQuerySchema));
  const list = await listDisputes(actor, params.id, wanted);
  return (
    <LabelsProvider labels={await definitionsOfRun(actor, dataset.run?.id)}>
      <DatasetTabs dataset={dataset} member={actor} tab="Disputes" run={query.run}>
        <UrlSelect label="Show" parameter="show" value={wanted.show} options={VIEWS} />
      </DatasetTabs>
      {list.total > 0 ? (
        <DisputeList datasetId={params.id} list={list} canDecide={hasRole(actor, "editor")} />
      ) : (
        <Empty title={wanted.show === "open" ? "No disputes to decide" : "No disputes decided yet"}>
          When one reviewer says yes and another says no, or an auditor is unsure, the turn comes here for an editor to
          decide.
        </Empty>
      )}
    </LabelsProvider>
  );
});
