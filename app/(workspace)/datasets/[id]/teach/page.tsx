import { greatest } from "d3-array";
import { page } from "@/app/_http/page";
import { OtherDatasets } from "@/components/teaching/other-datasets";
import { TeachView } from "@/components/teaching/teach-view";
import { PageHeader } from "@/components/ui/page-header";
import { findLabel } from "@/lib/labels/catalogue";
import { CORE_LABELS } from "@/lib/labels/core";
import { datasetPath } from "@/lib/paths";
import { hasRole } from "@/lib/roles";
import { type Actor, requireRole } from "@/lib/server/access/actor";
import { datasetRates } from "@/lib/server/analytics/overview/rates";
import { type DatasetDetail, getDataset } from "@/lib/server/datasets/get";
import { listDatasets } from "@/lib/server/datasets/list";
import { listLabels } from "@/lib/server/labels/list";

export const metadata = { title: "Teach" };

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const dataset = await getDataset(actor, params.id);
  requireRole(actor, "reviewer");
  const [labels, datasets] = await Promise.all([listLabels(actor), listDatasets(actor)]);
  const label = findLabel(query.label ?? "", labels)?.id ?? (await mostFlagged(actor, dataset));
  const candidates = datasets.filter(({ id }) => id !== dataset.id).map(({ id, name }) => ({ id, name }));
  const others = candidates.map(({ id }) => id).filter((id) => query.with?.split(",").includes(id));
  const subject = { datasetId: dataset.id, others, label };
  const { conversations, busy, results } = dataset;
  return (
    <>
      <PageHeader
        title="Teach the classifier"
        parent={{ name: dataset.name, href: datasetPath(dataset.id) }}
        actions={candidates.length > 0 && <OtherDatasets datasets={candidates} chosen={others} />}
      >
        It asks about the turns that it would learn most from. You can stop at any time, and go on later.
      </PageHeader>
      <TeachView
        key={JSON.stringify(subject)}
        subject={subject}
        coverage={{ conversations, busy, results }}
        canApply={hasRole(actor, "editor")}
        name={dataset.run?.tuning?.name ?? dataset.name}
      />
    </>
  );
});

async function mostFlagged(actor: Actor, dataset: DatasetDetail): Promise<string> {
  const { labels } = await datasetRates(actor, dataset);
  const flagged = (id: string) => labels.find(({ label }) => label === id)?.flagged ?? 0;
  return greatest(CORE_LABELS, ({ id }) => flagged(id))?.id ?? "echoing";
}
