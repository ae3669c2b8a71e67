import type { Handlers } from "@/app/_http/handlers";
import type { endpointRoutes } from "@/lib/api/routes/endpoints";
import { listEndpoints } from "@/lib/server/endpoints/list";
import { addEndpoint, changeEndpoint, removeEndpoint } from "@/lib/server/endpoints/manage";
import { listModels, testEndpoint } from "@/lib/server/endpoints/probe";

export const endpointHandlers: Handlers<typeof endpointRoutes> = {
  "GET /api/v1/endpoints": async ({ actor }) => ({ endpoints: await listEndpoints(actor) }),
  "POST /api/v1/endpoints": ({ actor, body }) => addEndpoint(actor, body),
  "PATCH /api/v1/endpoints/{id}": ({ actor, params, body }) => changeEndpoint(actor, params.id, body),
  "DELETE /api/v1/endpoints/{id}": ({ actor, params }) => removeEndpoint(actor, params.id),
  "POST /api/v1/endpoints/{id}/test": ({ actor, params }) => testEndpoint(actor, params.id),
  "GET /api/v1/endpoints/{id}/models": ({ actor, params }) => listModels(actor, params.id),
};
