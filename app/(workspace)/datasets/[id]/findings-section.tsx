import type { ComponentProps } from "react";
import { FindingList } from "@/components/findings/findings";
import type { Actor } from "@/lib/server/access/actor";
import { datasetFindings } from "@/lib/server/analytics/findings/get";
import type { DatasetDetail } from "@/lib/server/datasets/get";

type Props = { actor: Actor; dataset: DatasetDetail } & Omit<ComponentProps<typeof FindingList>, "datasetId" | "found">;

export async function FindingsSection({ actor, dataset, ...shown }: Props) {
  return <FindingList datasetId={dataset.id} found={await datasetFindings(actor, dataset, shown.filter)} {...shown} />;
}
