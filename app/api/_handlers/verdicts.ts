import type { Handlers } from "@/app/_http/handlers";
import type { verdictRoutes } from "@/lib/api/routes/verdicts";
import { ANY_CORE_LABEL } from "@/lib/labels/core";
import { withKnownLabel } from "@/lib/server/labels/list";
import { listDisputes } from "@/lib/server/verdicts/disputes";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { triageBatch } from "@/lib/server/verdicts/triage";

export const verdictHandlers: Handlers<typeof verdictRoutes> = {
  "PUT /api/v1/turns/{id}/verdicts/{label}": ({ actor, params, body }) =>
    recordVerdict(actor, params.id, params.label, body),
  "DELETE /api/v1/turns/{id}/verdicts/{label}": ({ actor, params }) =>
    recordVerdict(actor, params.id, params.label, { value: null }),
  "PUT /api/v1/turns/{id}/decisions/{label}": ({ actor, params, body }) =>
    recordVerdict(actor, params.id, params.label, { ...body, decides: true }),
  "DELETE /api/v1/turns/{id}/decisions/{label}": ({ actor, params }) =>
    recordVerdict(actor, params.id, params.label, { value: null, decides: true }),
  "GET /api/v1/datasets/{id}/triage": async ({ actor, params, query }) =>
    triageBatch(actor, params.id, query.label === ANY_CORE_LABEL ? query : await withKnownLabel(actor, query)),
  "GET /api/v1/datasets/{id}/disputes": ({ actor, params, query }) => listDisputes(actor, params.id, query),
};
