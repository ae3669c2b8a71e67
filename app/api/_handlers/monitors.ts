import type { Handlers } from "@/app/_http/handlers";
import { publicOrigin } from "@/app/_http/request";
import type { monitorRoutes } from "@/lib/api/routes/monitors";
import { listAlerts } from "@/lib/server/monitors/alerts";
import { changeMonitor, deleteMonitor } from "@/lib/server/monitors/change";
import { createMonitor } from "@/lib/server/monitors/create";
import { listDeliveries, sendTest } from "@/lib/server/monitors/deliveries";
import { listMonitors } from "@/lib/server/monitors/list";

export const monitorHandlers: Handlers<typeof monitorRoutes> = {
  "POST /api/v1/datasets/{id}/monitors": ({ actor, params, body, request }) =>
    createMonitor(actor, params.id, body, publicOrigin(request.headers)),
  "GET /api/v1/datasets/{id}/monitors": async ({ actor, params }) => ({
    monitors: await listMonitors(actor, params.id),
  }),
  "PATCH /api/v1/monitors/{id}": ({ actor, params, body }) => changeMonitor(actor, params.id, body),
  "DELETE /api/v1/monitors/{id}": ({ actor, params }) => deleteMonitor(actor, params.id),
  "GET /api/v1/datasets/{id}/alerts": async ({ actor, params }) => ({ alerts: await listAlerts(actor, params.id) }),
  "POST /api/v1/monitors/{id}/tests": ({ actor, params }) => sendTest(actor, params.id),
  "GET /api/v1/monitors/{id}/deliveries": async ({ actor, params }) => ({
    deliveries: await listDeliveries(actor, params.id),
  }),
};
