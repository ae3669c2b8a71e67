import { page } from "@/app/_http/page";
import { DatasetTabs } from "@/components/datasets/dataset-tabs";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { getDataset } from "@/lib/server/datasets/get";
import { definitionsOfRun } from "@/lib/server/labels/definitions";

export const metadata = { title: "Trends" };

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const dataset = await getDataset(actor, params.id, query.run);
  return (
    <LabelsProvider labels={await definitionsOfRun(actor, dataset.run?.id)}>
      <DatasetTabs dataset={dataset} member={actor} tab="Trends" run={query.run} />
      <div className="space-y-10">{/* The trend, and under it the monitors. */}</div>
    </LabelsProvider>
  );
});
