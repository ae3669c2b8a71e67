import { page } from "@/app/_http/page";
import { NewDataset, Welcome } from "@/components/datasets/new-dataset";
import { DatasetList } from "@/components/home/dataset-list";
import { headline } from "@/components/home/headline";
import { waitingWork } from "@/components/home/waiting";
import { WaitingList } from "@/components/home/waiting-list";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/page-header";
import { RefreshWhile } from "@/components/ui/refresh-while";
import { hasRole } from "@/lib/roles";
import { getHome } from "@/lib/server/analytics/home/get";

export const metadata = { title: "Datasets" };

export default page(async ({ actor }) => {
  const home = await getHome(actor);
  const { datasets } = home;
  const canEdit = hasRole(actor, "editor");
  if (datasets.length === 0) {
    if (canEdit) return <Welcome />;
    return (
      <Empty title="No datasets yet" heading="h1">
        An editor of this workspace can upload logs.
      </Empty>
    );
  }
  const hasSample = datasets.some(({ isSample, isReplay }) => isSample && !isReplay);
  return (
    <>
      <RefreshWhile active={datasets.some(({ busy, status }) => busy || status === "classifying")} />
      <PageHeader title="Datasets" actions={canEdit && <NewDataset offerSample={!hasSample} />}>
        <p className="text-base text-ink wrap-anywhere">{headline(datasets)}</p>
      </PageHeader>
      <WaitingList work={waitingWork(home, actor)} />
      <DatasetList datasets={datasets} reader={actor} />
    </>
  );
});
