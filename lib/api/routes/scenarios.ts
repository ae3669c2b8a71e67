import { z } from "zod";
import { positiveIntSchema, textSchema } from "./inputs";
import { count, timestamp } from "./outputs";
import type { RouteGroup } from "./route";

const fields = z.record(z.string(), z.unknown());
const written = z
  .union([textSchema, fields], "Give the scenario as YAML text, or as an object.")
  .describe("The text of a YAML or JSON file, or the same as an object.");
const basedOn = z
  .int32()
  .positive()
  .describe("The latest version that you have seen. If there is a later one, the answer is 409.");
const versionQuery = z.object({ version: positiveIntSchema.optional().describe("The default is the latest.") });
const saved = z.object({ id: z.string(), version: count });

const scenario = z
  .object({
    id: z.string().describe("A shipped scenario's id is its name."),
    name: z.string(),
    shipped: z.boolean(),
    version: count.nullable(),
    author: z.string().nullable(),
    savedAt: timestamp.nullable(),
    yaml: z.string(),
    scenario: fields,
  })
  .meta({ id: "SavedScenario", description: "A shipped scenario has no `version`, `author` or `savedAt`." });

export const scenarioRoutes = {
  "GET /api/v1/scenarios": {
    summary: "List the workspace's scenarios, and those that come with Turnwise",
    role: "viewer",
    output: z.object({ scenarios: z.array(scenario) }),
  },
  "POST /api/v1/scenarios": {
    summary: "Save a new scenario",
    role: "editor",
    body: z.strictObject({ scenario: written }),
    status: 201,
    output: saved,
  },
  "GET /api/v1/scenarios/{id}": {
    summary: "Get a scenario, by its id or name",
    role: "viewer",
    query: versionQuery,
    output: scenario,
  },
  "PUT /api/v1/scenarios/{id}": {
    summary: "Save the next version of a scenario",
    description: "If nothing has changed, no version is added.",
    role: "editor",
    body: z.strictObject({ scenario: written, basedOn }),
    output: saved,
  },
  "DELETE /api/v1/scenarios/{id}": {
    summary: "Delete a scenario and all its versions",
    description: "Experiments keep what they played.",
    role: "editor",
  },
  "GET /api/v1/scenarios/{id}/file": {
    summary: "Download a scenario",
    description: "The command `experiment` takes this file.",
    role: "viewer",
    query: versionQuery,
    downloads: { yaml: "application/yaml" },
  },
  "GET /api/v1/scenarios/{id}/versions": {
    summary: "List a scenario's versions, newest first",
    role: "viewer",
    output: z.object({
      versions: z.array(
        z.object({ version: count, author: z.string(), savedAt: timestamp, restoredFrom: count.nullable() }),
      ),
    }),
  },
  "POST /api/v1/scenarios/{id}/restore": {
    summary: "Save an earlier version of a scenario as its next",
    role: "editor",
    body: z.strictObject({ version: z.int32().positive(), basedOn }),
    output: saved,
  },
  "POST /api/v1/scenario-checks": {
    summary: "Check a scenario, and see each agent's prompt",
    description: "Nothing is saved, and no model is asked.",
    role: "viewer",
    body: z.strictObject({ scenario: written, seed: z.int().min(0).max(999_999).default(1) }),
    output: z.object({
      problems: z.array(
        z.object({ path: z.array(z.union([z.string(), z.number()])), line: count.optional(), message: z.string() }),
      ),
      prompts: z
        .array(z.object({ agent: z.string(), prompt: z.string() }))
        .describe("Under the baseline protocol. Empty if there are problems."),
    }),
  },
  "GET /api/v1/datasets/{id}/conversations/{conversationId}/scenario": {
    summary: "Draft a scenario from a conversation",
    description: "Nothing is saved.",
    role: "editor",
    output: z.object({
      yaml: z.string(),
      missingPrompts: z.array(z.string()).describe("The agents whose `prompt` is left empty, for you to write."),
      promptsHidden: z
        .boolean()
        .describe("Whether an open audit hides its prompts and task, so that they are left out."),
      cannotReplay: z.array(z.string()).describe("What would differ from the log."),
    }),
  },
} satisfies RouteGroup;
