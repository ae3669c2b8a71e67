import { z } from "zod";
import { experimentProgress } from "./experiments";
import { importSummary } from "./imports";
import { namedSchema, nameSchema, pairsSchema, runQuerySchema, textSchema } from "./inputs";
import { count, timestamp } from "./outputs";
import type { RouteGroup } from "./route";
import { run } from "./runs";

export const MOST_KEPT_DAYS = 36_500;

const DAYS_WANTED = "Give a whole number of days, from 1 to 36,500.";
const daysSchema = z.int(DAYS_WANTED).min(1, DAYS_WANTED).max(MOST_KEPT_DAYS, DAYS_WANTED);

const maskSchema = z
  .boolean()
  .describe(
    "Whether emails, phone and card numbers and API keys are masked in the files, live turns and traces that arrive.",
  );

export const datasetEditSchema = z.strictObject({
  name: nameSchema.optional(),
  runId: textSchema.optional().describe("The run that pages, new reports and audits will use."),
  keepDays: daysSchema
    .nullable()
    .optional()
    .describe(
      "Delete conversations whose last turn is older, unless they have verdicts or are in an audit. Null keeps all.",
    ),
  mask: maskSchema.optional(),
});

export const rolesSchema = z.strictObject({ roles: pairsSchema.describe("A role for each agent's name.") });

const namesSchema = z.array(z.object({ id: z.string(), name: z.string(), createdAt: timestamp }));
export const newDataset = z.object({ id: z.string(), name: z.string(), isSample: z.boolean(), createdAt: timestamp });

const dataset = newDataset
  .extend({
    roles: z.record(z.string(), z.string()).describe("The roles given here to agents, by name."),
    keepDays: count.nullable().describe("How many days of conversations it keeps. Null keeps all."),
    mask: maskSchema,
    status: z.enum(["empty", "importing", "classifying", "ready", "failed"]),
    busy: z.boolean().describe("Whether it is importing, or classifying more than live turns."),
    obstacle: z.string().nullable().describe("Why its work is held up, such as a full disk or a stopped experiment."),
    experiment: experimentProgress.nullable().describe("The experiment that fills it, if one does."),
    conversations: count,
    turns: count,
    hidden: count.describe("How many conversations the caller cannot see until they have read them for an audit."),
    openAudits: count.describe("How many open audits would lose their readings of it if it were deleted."),
    results: z
      .object({ pending: count, classified: count, unclassified: count, failed: count })
      .describe("How many conversations `run` has in each state."),
    replay: z
      .object({ sent: count, playing: z.boolean() })
      .nullable()
      .describe("For a replay of the sample, how many conversations it has sent, and whether it is sending more."),
    waitingTurns: count.describe("How many turns that came live, or in a longer upload, wait to be classified."),
    behind: count.describe("How many classified conversations have new turns that `run` is not going to read."),
    currentRunId: z.string().nullable().describe("The main run."),
    run: run.nullable(),
    runs: z.array(run),
    imports: z.array(importSummary),
  })
  .meta({ id: "Dataset" });

export const datasetRoutes = {
  "GET /api/v1/datasets": {
    summary: "List datasets",
    role: "viewer",
    output: z.object({ datasets: z.array(dataset) }),
  },
  "POST /api/v1/datasets": {
    summary: "Make an empty dataset",
    role: "editor",
    body: namedSchema.extend({ mask: maskSchema.optional() }),
    status: 201,
    output: newDataset,
  },
  "GET /api/v1/directory": {
    summary: "List the names of all datasets, reports, audits and experiments",
    role: "viewer",
    output: z.object({ datasets: namesSchema, reports: namesSchema, audits: namesSchema, experiments: namesSchema }),
  },
  "POST /api/v1/sample-dataset": {
    summary: "Make a dataset from the sample conversations",
    description: "They are model-written, with their effects planted, and the classifier was never trained on them.",
    role: "editor",
    status: 201,
    output: newDataset,
  },
  "GET /api/v1/datasets/{id}": {
    summary: "Get a dataset and the progress of its work",
    role: "viewer",
    query: runQuerySchema,
    output: dataset,
  },
  "PATCH /api/v1/datasets/{id}": {
    summary: "Rename a dataset, choose its main run, or keep only its last days",
    role: "editor",
    body: datasetEditSchema,
  },
  "GET /api/v1/datasets/{id}/retention": {
    summary: "See what keeping only the last days would delete",
    role: "editor",
    query: z.object({ days: z.coerce.number().pipe(daysSchema).meta({ type: "integer", minimum: 1 }) }),
    output: z.object({
      deleted: count.describe("How many conversations would be deleted."),
      spared: count.describe("How many as old would stay, because they have verdicts or are in an audit."),
    }),
  },
  "DELETE /api/v1/datasets/{id}": {
    summary: "Delete a dataset",
    description: "Its runs and verdicts go with it. Saved reports stay.",
    role: "editor",
  },
  "GET /api/v1/datasets/{id}/roles": {
    summary: "List the agents that their files give no role",
    role: "viewer",
    output: z.object({ agents: z.array(z.object({ name: z.string(), role: z.string().nullable() })) }),
  },
  "PUT /api/v1/datasets/{id}/roles": {
    summary: "Give agents roles",
    description: "This replaces the roles given before. If they differ, the dataset is classified again.",
    role: "editor",
    body: rolesSchema,
  },
  "DELETE /api/v1/datasets/{id}/work": {
    summary: "Cancel a dataset's imports and classification",
    description: "What is already done stays.",
    role: "editor",
  },
} satisfies RouteGroup;
