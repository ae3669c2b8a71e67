import type { Handlers } from "@/app/_http/handlers";
import type { importRoutes } from "@/lib/api/routes/imports";
import { acceptImport, deleteKeptFile, tagImport } from "@/lib/server/imports/change";
import { getOpening } from "@/lib/server/imports/opening";
import { previewImport, previewUpload } from "@/lib/server/imports/preview";
import { listProblems } from "@/lib/server/imports/problems";
import { forgetMapping, listMappings } from "@/lib/server/imports/remembered";
import { rereadImport } from "@/lib/server/imports/reread";
import { previewUndo, undoImport } from "@/lib/server/imports/undo";
import { uploadFile } from "@/lib/server/imports/upload";

export const importHandlers: Handlers<typeof importRoutes> = {
  "POST /api/v1/datasets/{id}/imports": ({ actor, params, query, body, request }) => {
    const length = request.headers.get("content-length");
    return uploadFile(actor, params.id, { ...query, bytes: body, expectedBytes: length ? Number(length) : undefined });
  },
  "POST /api/v1/previews": ({ actor, query, body }) => previewUpload(actor, { ...query, bytes: body }),
  "PATCH /api/v1/datasets/{id}/imports/{importId}": ({ actor, params, body }) =>
    tagImport(actor, params.id, params.importId, body),
  "DELETE /api/v1/datasets/{id}/imports/{importId}": ({ actor, params, query }) =>
    undoImport(actor, params.id, params.importId, query),
  "GET /api/v1/datasets/{id}/imports/{importId}/undo": ({ actor, params }) =>
    previewUndo(actor, params.id, params.importId),
  "GET /api/v1/datasets/{id}/imports/{importId}/problems": async ({ actor, params }) => ({
    problems: await listProblems(actor, params.id, params.importId),
  }),
  "GET /api/v1/datasets/{id}/imports/{importId}/opening": ({ actor, params }) =>
    getOpening(actor, params.id, params.importId),
  "POST /api/v1/datasets/{id}/imports/{importId}/previews": ({ actor, params, body }) =>
    previewImport(actor, params.id, params.importId, body.mapping),
  "PUT /api/v1/datasets/{id}/imports/{importId}/mapping": ({ actor, params, body }) =>
    rereadImport(actor, params.id, params.importId, body),
  "POST /api/v1/datasets/{id}/imports/{importId}/accept": ({ actor, params }) =>
    acceptImport(actor, params.id, params.importId),
  "DELETE /api/v1/datasets/{id}/imports/{importId}/file": ({ actor, params }) =>
    deleteKeptFile(actor, params.id, params.importId),
  "GET /api/v1/mappings": async ({ actor }) => ({ mappings: await listMappings(actor) }),
  "DELETE /api/v1/mappings/{shape}": ({ actor, params }) => forgetMapping(actor, params.shape),
};
