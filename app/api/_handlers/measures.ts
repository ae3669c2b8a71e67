import type { Handlers } from "@/app/_http/handlers";
import type { measureRoutes } from "@/lib/api/routes/measures";
import { datasetFindings } from "@/lib/server/analytics/findings/get";
import { datasetOverview } from "@/lib/server/analytics/overview/get";
import { datasetQuality } from "@/lib/server/analytics/quality/get";
import { getDataset } from "@/lib/server/datasets/get";

export const measureHandlers: Handlers<typeof measureRoutes> = {
  "GET /api/v1/datasets/{id}/overview": async ({ actor, params, query }) =>
    datasetOverview(actor, await getDataset(actor, params.id, query.run)),
  "GET /api/v1/datasets/{id}/findings": async ({ actor, params, query }) =>
    datasetFindings(actor, await getDataset(actor, params.id, query.run), query),
  "GET /api/v1/datasets/{id}/quality": async ({ actor, params, query }) => ({
    labels: await datasetQuality(actor, params.id, query.run),
  }),
};
