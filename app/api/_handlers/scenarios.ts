import type { Handlers } from "@/app/_http/handlers";
import type { scenarioRoutes } from "@/lib/api/routes/scenarios";
import { previewScenario } from "@/lib/experiment/scenario-preview";
import { downloadScenario } from "@/lib/server/scenarios/download";
import { draftFromConversation } from "@/lib/server/scenarios/drafts";
import { findScenario, listScenarios, listScenarioVersions } from "@/lib/server/scenarios/find";
import { createScenario, deleteScenario, restoreScenario, saveScenario } from "@/lib/server/scenarios/save";

export const scenarioHandlers: Handlers<typeof scenarioRoutes> = {
  "GET /api/v1/scenarios": async ({ actor }) => ({ scenarios: await listScenarios(actor) }),
  "POST /api/v1/scenarios": ({ actor, body }) => createScenario(actor, body),
  "GET /api/v1/scenarios/{id}": ({ actor, params, query }) => findScenario(actor, params.id, query.version),
  "PUT /api/v1/scenarios/{id}": ({ actor, params, body }) => saveScenario(actor, params.id, body),
  "DELETE /api/v1/scenarios/{id}": ({ actor, params }) => deleteScenario(actor, params.id),
  "GET /api/v1/scenarios/{id}/file": async ({ actor, params, query }) => {
    const { name, yaml } = await downloadScenario(actor, params.id, query.version);
    return { name, format: "yaml", parts: [yaml] };
  },
  "GET /api/v1/scenarios/{id}/versions": async ({ actor, params }) => ({
    versions: await listScenarioVersions(actor, params.id),
  }),
  "POST /api/v1/scenarios/{id}/restore": ({ actor, params, body }) => restoreScenario(actor, params.id, body),
  "POST /api/v1/scenario-checks": async ({ body }) => previewScenario(body.scenario, body.seed),
  "GET /api/v1/datasets/{id}/conversations/{conversationId}/scenario": ({ actor, params }) =>
    draftFromConversation(actor, params.id, params.conversationId),
};
