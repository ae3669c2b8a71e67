import { z } from "zod";
import { DEFAULT_CLASSIFIER, FREE_CLASSIFIERS } from "@/lib/classify/registry";
import { scorerCountsSchema } from "@/lib/classify/scored-by";
import { capSchema } from "@/lib/llm/budget";
import { tuningSummarySchema } from "@/lib/report/tuning";
import { idListSchema, nameSchema, pageSchema, textSchema } from "./inputs";
import { count, numbersByLabel, paging, timestamp, turnIndex, usage } from "./outputs";
import type { RouteGroup } from "./route";

export const runRequestSchema = z
  .strictObject({
    datasetIds: idListSchema,
    classifier: z.enum(FREE_CLASSIFIERS).default(DEFAULT_CLASSIFIER),
    name: nameSchema
      .optional()
      .describe(
        "The tuned classifier that gains a version, which is made if need be. It is otherwise the one behind the datasets' main runs, or a new one.",
      ),
    tuned: z
      .strictObject({ id: textSchema, version: z.int32().positive().optional() })
      .optional()
      .describe("A tuned classifier to score with as it is, learning nothing. Its latest version is the default."),
  })
  .refine(
    ({ classifier, name, tuned }) => classifier === "tuned" || !(name || tuned),
    '`name` and `tuned` need "classifier": "tuned".',
  )
  .refine(({ name, tuned }) => !(name && tuned), "Give `name` to learn, or `tuned` to use what was learned, not both.");

export const comparisonSchema = z.object({
  a: textSchema.describe("One run's id."),
  b: textSchema.describe("The other run's id."),
  label: textSchema.optional(),
  page: pageSchema,
});

export const startedRun = z.object({ id: z.string(), datasetId: z.string() });

export const tuningSummary = tuningSummarySchema.meta({ id: "Tuning" });

export const run = z
  .object({
    id: z.string(),
    classifier: z.string(),
    version: z.string().nullable().describe("It is null until the run starts to classify."),
    thresholds: numbersByLabel.describe("The score over which each label is flagged."),
    createdAt: timestamp,
    judging: z
      .object({
        baseUrl: z.string(),
        model: z.string(),
        cap: capSchema,
        usage,
        stopped: z.string().nullable(),
        teach: count.nullable().describe("The most conversations that the judge reads, if it only teaches."),
        batch: z.boolean().describe("Whether it asks through the Batch API."),
        batchState: z.string().nullable().describe("How its open batch stands, if it has one."),
      })
      .nullable()
      .describe("It is null unless this is a judge's run. `stopped` says why the run is not going on."),
    scoredBy: scorerCountsSchema.nullable().describe("How many conversations each classified, if the judge teaches."),
    tuning: tuningSummary.nullable().describe("It is null unless this is a tuned run that has finished learning."),
    tunedId: z.string().nullable().describe("The id of its tuned classifier, unless that has been deleted."),
  })
  .meta({ id: "Run" });

export const runRoutes = {
  "POST /api/v1/runs": {
    summary: "Classify datasets again",
    description:
      'Each dataset gets a new main run, and keeps its earlier ones. Datasets that are scored together can be compared in a report. With `"classifier": "tuned"`, a new version of a tuned classifier first learns from the verdicts in these datasets, and in those that it learned from before.',
    role: "editor",
    body: runRequestSchema,
    status: 202,
    output: z.object({ runs: z.array(startedRun) }),
  },
  "GET /api/v1/datasets/{id}/disagreements": {
    summary: "List the turns on which two runs differ",
    role: "viewer",
    query: comparisonSchema,
    output: z.object({
      conversations: count.describe("How many conversations both runs classified."),
      redefined: z
        .array(z.string())
        .describe("The labels that the two runs define differently, so that their counts cannot be compared."),
      labels: z.array(z.object({ label: z.string(), both: count, onlyA: count, onlyB: count })),
      turns: z
        .array(
          z.object({
            conversationId: z.string(),
            externalId: z.string(),
            turn: turnIndex,
            label: z.string(),
            runId: z.string(),
            speaker: z.string(),
            text: z.string(),
          }),
        )
        .describe("`runId` is the run that flagged the turn."),
      ...paging,
    }),
  },
} satisfies RouteGroup;
