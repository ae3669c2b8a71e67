import type { Handlers } from "@/app/_http/handlers";
import type { judgeRoutes } from "@/lib/api/routes/judge";
import { controlJudgeRun, startJudgeRun } from "@/lib/server/judge/control";
import { estimateRun } from "@/lib/server/judge/estimate";
import { getJudgeSettings, saveJudge, testJudge } from "@/lib/server/judge/settings";

export const judgeHandlers: Handlers<typeof judgeRoutes> = {
  "GET /api/v1/judge": ({ actor }) => getJudgeSettings(actor),
  "PUT /api/v1/judge": ({ actor, body }) => saveJudge(actor, body),
  "DELETE /api/v1/judge": ({ actor }) => saveJudge(actor, null),
  "POST /api/v1/judge/test": ({ actor }) => testJudge(actor),
  "GET /api/v1/datasets/{id}/judge-estimate": ({ actor, params, query }) =>
    estimateRun(actor, params.id, query.labels, query.teach),
  "POST /api/v1/datasets/{id}/judge-runs": ({ actor, params, body }) => startJudgeRun(actor, params.id, body),
  "PATCH /api/v1/judge-runs/{id}": ({ actor, params, body }) => controlJudgeRun(actor, params.id, body),
};
