import { route } from "@/app/_http/route";
import { getDataset } from "@/lib/server/datasets/get";
import { datasetOverview } from "@/lib/server/datasets/overview";

export const GET = route<{ id: string }>(async ({ actor, params, query }) =>
  datasetOverview(actor, await getDataset(actor, params.id, query.run)),
);
