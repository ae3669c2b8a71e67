import { headers } from "next/headers";
import { publicOrigin } from "@/app/_http/request";
import { ConnectPanel } from "@/components/connect/connect-panel";
import { EmptyDataset } from "@/components/uploads/add-files";
import { hasRole } from "@/lib/roles";
import type { Actor } from "@/lib/server/access/actor";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import { listIngestTokens } from "@/lib/server/ingest-tokens/manage";

/** The ways to fill an empty dataset, and the Connect panel of any other when it is asked for. */
export async function WaysIn({ actor, dataset, asked }: { actor: Actor; dataset: DatasetDetail; asked: boolean }) {
  const isEmpty = dataset.conversations === 0 && !dataset.busy && !dataset.experiment;
  const canEdit = hasRole(actor, "editor");
  if (!isEmpty && !(asked && canEdit)) return null;
  const empty = isEmpty && <EmptyDataset datasetId={dataset.id} canEdit={canEdit} />;
  if (!canEdit) return empty;
  return (
    <div className={isEmpty ? "grid items-start gap-4 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]" : undefined}>
      {empty && <div className="rounded-lg border border-edge border-dashed empty:invisible">{empty}</div>}
      <ConnectPanel
        datasetId={dataset.id}
        origin={publicOrigin(await headers())}
        tokens={await listIngestTokens(actor, dataset.id)}
        canClose={!isEmpty}
      />
    </div>
  );
}
