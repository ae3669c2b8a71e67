import { DriftChart } from "@/components/charts/drift-chart";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import type { Actor } from "@/lib/server/access/actor";
import { driftLines } from "@/lib/server/analytics/drift/get";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import type { Facets } from "@/lib/server/query/facets";
import { groupKeyOptions, METADATA_PREFIX } from "@/lib/transcript/grouping";

interface Props {
  actor: Actor;
  dataset: DatasetDetail;
  filter: ConversationQuery;
  facets: Facets;
  label?: string;
}

export async function Drift({ actor, dataset, filter, facets, label }: Props) {
  if (!label) return null;
  const { split = "role" } = filter;
  const splits = groupKeyOptions(facets.models.length > 1 ? ["role", "model"] : ["role"], facets.metadata, split).map(
    ([key = "", name]) => [key, `By ${key.startsWith(METADATA_PREFIX) ? name : key}`],
  );
  const lines = await driftLines(actor, dataset, filter, label);
  return <DriftChart label={label} lines={lines} split={split} splits={splits} />;
}
