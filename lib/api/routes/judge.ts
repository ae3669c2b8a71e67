import { z } from "zod";
import { CORE_LABELS } from "@/lib/labels/core";
import { capSchema } from "@/lib/llm/budget";
import { baseUrlSchema } from "@/lib/llm/endpoint";
import { apiKeySchema, greeting } from "./endpoints";
import { idListSchema, nameSchema, positiveIntSchema } from "./inputs";
import { count } from "./outputs";
import type { RouteGroup } from "./route";
import { startedRun } from "./runs";

const CORE_IDS = CORE_LABELS.map(({ id }) => id);
const FIRST_OWNER_ONLY = "The endpoint is the whole server's, so only the server's first owner may do this.";

export const endpointSchema = z.strictObject({
  baseUrl: baseUrlSchema,
  model: nameSchema,
  apiKey: apiKeySchema.optional().describe("If it is left empty, the saved key stays, unless the address changes."),
});

const TEACH =
  "The judge reads at most this many conversations, and a classifier tuned on its findings scores the rest.";

export const judgeRunSchema = z
  .strictObject({
    labels: idListSchema.default(CORE_IDS),
    cap: capSchema.default({}).describe("The run stops at either limit. `prices` are for a million tokens."),
    limit: z
      .int32()
      .positive()
      .optional()
      .describe("How many conversations to judge as a trial. Resuming judges the rest."),
    teach: z.int32().positive().optional().describe(TEACH),
    batch: z.boolean().default(false).describe("Whether to ask through the Batch API, which is cheaper and slower."),
  })
  .refine(({ limit, teach }) => !(limit && teach), "Give `limit` for a trial, or `teach`, not both.");

export const runActionSchema = z.strictObject({
  action: z
    .enum(["pause", "resume", "cancel", "finish"])
    .describe("`finish` is for a stopped run with `teach`. It learns from what the judge has read, and sends no more."),
  cap: capSchema.optional().describe("A new cap to resume with."),
});

export const judgeRoutes = {
  "GET /api/v1/judge": {
    summary: "See where a judge would send transcripts",
    role: "viewer",
    output: z.object({
      endpoint: z.object({ baseUrl: z.string(), model: z.string(), hasKey: z.boolean() }).nullable(),
      fromEnvironment: z
        .boolean()
        .describe("Whether the server's environment sets it, so that it cannot be changed here."),
      canChange: z.boolean().describe("Whether the caller is the server's first owner."),
    }),
  },
  "PUT /api/v1/judge": {
    summary: "Change the judge's endpoint, or add one for it",
    description: FIRST_OWNER_ONLY,
    role: "owner",
    body: endpointSchema,
  },
  "DELETE /api/v1/judge": {
    summary: "Forget the judge's endpoint and key",
    description: FIRST_OWNER_ONLY,
    role: "owner",
  },
  "POST /api/v1/judge/test": {
    summary: "Send the judge a greeting, to see whether it answers",
    description: FIRST_OWNER_ONLY,
    role: "owner",
    output: greeting,
  },
  "GET /api/v1/datasets/{id}/judge-estimate": {
    summary: "Estimate the requests and tokens that judging a dataset would take",
    role: "editor",
    query: z.object({
      labels: z
        .string()
        .optional()
        .transform((list) => list?.split(",") ?? CORE_IDS)
        .pipe(idListSchema)
        .describe("Label ids, separated by commas. The default is the four core labels."),
      teach: positiveIntSchema.optional().describe("Estimates only this many conversations, taking the longest."),
    }),
    output: z.object({ conversations: count, requests: count, input: count, output: count }),
  },
  "POST /api/v1/datasets/{id}/judge-runs": {
    summary: "Start a judge's run",
    description: "The run is added beside the main one. To follow it, get the dataset with `run` set to its id.",
    role: "editor",
    body: judgeRunSchema,
    status: 202,
    output: startedRun,
  },
  "PATCH /api/v1/judge-runs/{id}": {
    summary: "Pause, resume or cancel a judge's run",
    role: "editor",
    body: runActionSchema,
  },
} satisfies RouteGroup;
