import type { Handlers } from "@/app/_http/handlers";
import type { trendRoutes } from "@/lib/api/routes/trends";
import { labelTrend } from "@/lib/server/analytics/trends/get";
import { getDataset } from "@/lib/server/datasets/get";

export const trendHandlers: Handlers<typeof trendRoutes> = {
  "GET /api/v1/datasets/{id}/trend": async ({ actor, params, query }) =>
    labelTrend(actor, await getDataset(actor, params.id, query.run), query),
};
