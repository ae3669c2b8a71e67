import type { Handlers } from "@/app/_http/handlers";
import type { liveRoutes } from "@/lib/api/routes/live";
import { appendTurns } from "@/lib/server/live/append";
import { getPulse } from "@/lib/server/live/pulse";

export const liveHandlers: Handlers<typeof liveRoutes> = {
  "POST /api/v1/datasets/{id}/turns": ({ actor, params, body }) => appendTurns(actor, params.id, body),
  "GET /api/v1/datasets/{id}/pulse": ({ actor, params, query }) => getPulse(actor, params.id, query),
};
