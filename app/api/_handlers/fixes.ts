import type { Handlers } from "@/app/_http/handlers";
import type { fixRoutes } from "@/lib/api/routes/fixes";
import { getFix } from "@/lib/server/fixes/get";
import { estimateFix, startFix } from "@/lib/server/fixes/start";

export const fixHandlers: Handlers<typeof fixRoutes> = {
  "POST /api/v1/datasets/{id}/fix-estimate": ({ actor, params, query, body }) =>
    estimateFix(actor, params.id, query, body),
  "POST /api/v1/datasets/{id}/fixes": ({ actor, params, query, body }) => startFix(actor, params.id, query, body),
  "GET /api/v1/fixes/{id}": ({ actor, params, query }) => getFix(actor, params.id, query),
};
