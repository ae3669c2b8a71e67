import type { Handlers } from "@/app/_http/handlers";
import type { experimentRoutes } from "@/lib/api/routes/experiments";
import { controlExperiment, deleteExperiment } from "@/lib/server/experiments/control";
import { getExperiment, listExperiments } from "@/lib/server/experiments/get";
import { estimateProtocols, startProtocols } from "@/lib/server/experiments/protocols";

export const experimentHandlers: Handlers<typeof experimentRoutes> = {
  "GET /api/v1/experiments": async ({ actor }) => ({ experiments: await listExperiments(actor) }),
  "POST /api/v1/experiments": ({ actor, body }) => startProtocols(actor, body),
  "POST /api/v1/experiments/estimates": ({ actor, body }) => estimateProtocols(actor, body),
  "GET /api/v1/experiments/{id}": ({ actor, params }) => getExperiment(actor, params.id),
  "PATCH /api/v1/experiments/{id}": ({ actor, params, body }) => controlExperiment(actor, params.id, body),
  "DELETE /api/v1/experiments/{id}": ({ actor, params }) => deleteExperiment(actor, params.id),
};
