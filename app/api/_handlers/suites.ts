import type { Handlers } from "@/app/_http/handlers";
import type { suiteRoutes } from "@/lib/api/routes/suites";
import { getScorecard } from "@/lib/server/experiments/scorecard";
import { estimateSuite, startSuite } from "@/lib/server/experiments/suite";

export const suiteHandlers: Handlers<typeof suiteRoutes> = {
  "POST /api/v1/experiments/suites": ({ actor, body }) => startSuite(actor, body),
  "POST /api/v1/experiments/suites/estimates": ({ actor, body }) => estimateSuite(actor, body),
  "GET /api/v1/experiments/{id}/scorecard": ({ actor, params }) => getScorecard(actor, params.id),
};
