import { WhySection } from "@/components/why/why-section";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { hasRole } from "@/lib/roles";
import type { Actor } from "@/lib/server/access/actor";
import { whyItHappens } from "@/lib/server/analytics/why/get";
import type { DatasetDetail } from "@/lib/server/datasets/get";

interface Props {
  actor: Actor;
  dataset: DatasetDetail;
  filter: ConversationQuery;
  label: string;
}

export async function Why({ actor, dataset, filter, label }: Props) {
  const why = filter.show ? null : await whyItHappens(actor, dataset, filter, label);
  return (
    <WhySection datasetId={dataset.id} run={filter.run} label={label} why={why} canEdit={hasRole(actor, "editor")} />
  );
}
