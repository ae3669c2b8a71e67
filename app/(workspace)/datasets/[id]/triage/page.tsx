import { page, sensible } from "@/app/_http/page";
import { DatasetTabs } from "@/components/datasets/dataset-tabs";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { TriageView } from "@/components/review/triage-view";
import { UrlSelect } from "@/components/ui/url-select";
import { triageQuerySchema } from "@/lib/api/routes/verdicts";
import { inCatalogueOrder, labelNamer } from "@/lib/labels/catalogue";
import { ANY_CORE_LABEL, EVERY_LABEL } from "@/lib/labels/core";
import { hasRole } from "@/lib/roles";
import { requireRole } from "@/lib/server/access/actor";
import { getDataset, scopeOf } from "@/lib/server/datasets/get";
import { definitionsOfRun } from "@/lib/server/labels/definitions";
import { listLabels } from "@/lib/server/labels/list";
import { openingLabel } from "@/lib/server/verdicts/triage";

export const metadata = { title: "Triage" };

const LABEL_SETS = [
  [ANY_CORE_LABEL, "Core labels"],
  [EVERY_LABEL, "Every label"],
];

const ORDERS = [
  ["score", "Highest score first"],
  ["doubt", "Most doubtful first"],
];

export default page<{ id: string }>(async ({ actor, params, query: parameters }) => {
  const labelName = labelNamer(await listLabels(actor));
  const asked = triageQuerySchema.parse(sensible(parameters, triageQuerySchema));
  const dataset = await getDataset(actor, params.id, asked.run);
  requireRole(actor, "reviewer");
  const choice = asked.label ?? (await openingLabel(actor, scopeOf(dataset))) ?? EVERY_LABEL;
  const query = { ...asked, label: choice === EVERY_LABEL ? undefined : choice };
  const labels = inCatalogueOrder(Object.keys(dataset.run?.thresholds ?? {})).map((id) => [id, labelName(id)]);
  const { conversations, busy, results } = dataset;
  return (
    <LabelsProvider labels={await definitionsOfRun(actor, dataset.run?.id)}>
      <DatasetTabs dataset={dataset} member={actor} tab="Triage" run={query.run}>
        <UrlSelect label="Label" parameter="label" value={choice} options={[...LABEL_SETS, ...labels]} />
        <UrlSelect label="Order" parameter="order" value={query.order} options={ORDERS} />
      </DatasetTabs>
      <TriageView
        key={JSON.stringify(query)}
        datasetId={params.id}
        query={query}
        coverage={{ conversations, busy, results }}
        canFix={hasRole(actor, "editor")}
      />
    </LabelsProvider>
  );
});
