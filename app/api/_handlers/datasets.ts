import type { Handlers } from "@/app/_http/handlers";
import type { datasetRoutes } from "@/lib/api/routes/datasets";
import { getDirectory } from "@/lib/server/analytics/home/directory";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { createDataset } from "@/lib/server/datasets/create";
import { createSampleDataset } from "@/lib/server/datasets/create-sample";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { editDataset } from "@/lib/server/datasets/edit";
import { getDataset } from "@/lib/server/datasets/get";
import { listDatasets } from "@/lib/server/datasets/list";
import { listRoleless, setRoles } from "@/lib/server/datasets/roles";
import { previewRetention } from "@/lib/server/retention/expiry";

export const datasetHandlers: Handlers<typeof datasetRoutes> = {
  "GET /api/v1/datasets": async ({ actor }) => ({ datasets: await listDatasets(actor) }),
  "POST /api/v1/datasets": ({ actor, body }) => createDataset(actor, body),
  "GET /api/v1/directory": ({ actor }) => getDirectory(actor),
  "POST /api/v1/sample-dataset": ({ actor }) => createSampleDataset(actor),
  "GET /api/v1/datasets/{id}": ({ actor, params, query }) => getDataset(actor, params.id, query.run),
  "PATCH /api/v1/datasets/{id}": ({ actor, params, body }) => editDataset(actor, params.id, body),
  "GET /api/v1/datasets/{id}/retention": ({ actor, params, query }) => previewRetention(actor, params.id, query),
  "DELETE /api/v1/datasets/{id}": ({ actor, params }) => deleteDataset(actor, params.id),
  "GET /api/v1/datasets/{id}/roles": async ({ actor, params }) => ({ agents: await listRoleless(actor, params.id) }),
  "PUT /api/v1/datasets/{id}/roles": ({ actor, params, body }) => setRoles(actor, params.id, body),
  "DELETE /api/v1/datasets/{id}/work": ({ actor, params }) => cancelWork(actor, params.id),
};
