import type { Handlers } from "@/app/_http/handlers";
import { publicOrigin } from "@/app/_http/request";
import type { connectRoutes } from "@/lib/api/routes/connect";
import { getConnection } from "@/lib/server/analytics/connection";
import { issueIngestToken, listIngestTokens, revokeIngestToken } from "@/lib/server/ingest-tokens/manage";
import { setPlaying, startReplay } from "@/lib/server/replay/control";

export const connectHandlers: Handlers<typeof connectRoutes> = {
  "GET /api/v1/datasets/{id}/ingest-tokens": async ({ actor, params }) => ({
    tokens: await listIngestTokens(actor, params.id),
  }),
  "POST /api/v1/datasets/{id}/ingest-tokens": ({ actor, params, body }) =>
    issueIngestToken(actor, params.id, body.name),
  "DELETE /api/v1/datasets/{id}/ingest-tokens/{tokenId}": ({ actor, params }) =>
    revokeIngestToken(actor, params.id, params.tokenId),
  "GET /api/v1/datasets/{id}/connection": ({ actor, params }) => getConnection(actor, params.id),
  "POST /api/v1/sample-replay": ({ actor, request }) => startReplay(actor, publicOrigin(request.headers)),
  "PUT /api/v1/datasets/{id}/replay": ({ actor, params, body }) => setPlaying(actor, params.id, body.playing),
};
