import { page } from "@/app/_http/page";
import { LabelEditor } from "@/components/judge/label-editor";
import { LabelSettings } from "@/components/labels/label-settings";
import { PageHeader } from "@/components/ui/page-header";
import { requireRole } from "@/lib/server/access/actor";
import { listDatasets } from "@/lib/server/datasets/list";
import { getJudgeSettings } from "@/lib/server/judge/settings";
import { listLabelVersions } from "@/lib/server/labels/list";

export const metadata = { title: "Write a label" };

export default page(async ({ actor, query }) => {
  requireRole(actor, "editor");
  const versions = (await listLabelVersions(actor)).filter(({ id }) => id === query.id);
  const datasets = (await listDatasets(actor))
    .filter(({ conversations }) => conversations > 0)
    .map(({ id, name }) => ({ id, name }));
  return (
    <>
      <PageHeader title={versions[0]?.name ?? "New label"} parent={{ name: "Labels", href: "/labels" }}>
        {versions[0]?.retired && "This label is retired. "}
        Each save is a new version. A run keeps the version that it began with.
      </PageHeader>
      <LabelEditor key={query.id} versions={versions} datasets={datasets} settings={await getJudgeSettings(actor)} />
      {versions[0] && <LabelSettings label={versions[0]} />}
    </>
  );
});
