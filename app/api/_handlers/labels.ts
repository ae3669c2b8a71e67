import type { Handlers } from "@/app/_http/handlers";
import type { labelRoutes } from "@/lib/api/routes/labels";
import { tryLabel } from "@/lib/server/judge/try-label";
import { listLabels, listLabelVersions } from "@/lib/server/labels/list";
import { changeLabel, saveLabel } from "@/lib/server/labels/save";

export const labelHandlers: Handlers<typeof labelRoutes> = {
  "GET /api/v1/labels": async ({ actor }) => ({ labels: await listLabels(actor) }),
  "POST /api/v1/labels": ({ actor, body }) => saveLabel(actor, body),
  "PATCH /api/v1/labels/{id}": ({ actor, params, body }) => changeLabel(actor, params.id, body),
  "GET /api/v1/labels/versions": async ({ actor }) => ({ versions: await listLabelVersions(actor) }),
  "POST /api/v1/labels/trials": ({ actor, body }) => tryLabel(actor, body),
};
