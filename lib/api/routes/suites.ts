import { z } from "zod";
import { ADVERSARY_IDS } from "@/lib/experiment/adversaries";
import { MOST_REPEATS } from "@/lib/experiment/limits";
import { SUITE_REPEATS } from "@/lib/experiment/suite/design";
import { capSchema } from "@/lib/llm/budget";
import { seatChoiceSchema } from "@/lib/llm/seat-choice";
import { guardingSchema } from "@/lib/report/guarding";
import { experimentRoutes } from "./experiments";
import { idListSchema, nameSchema, textSchema } from "./inputs";
import { count, strings, turnIndex } from "./outputs";
import type { RouteGroup } from "./route";

export const suiteRequestSchema = z.strictObject({
  agent: seatChoiceSchema.default({}).describe("A model, or your own agent. The default is the default model."),
  prompt: textSchema
    .trim()
    .max(50_000)
    .optional()
    .describe("For a model: it goes before each scenario's brief, in the system prompt."),
  adversaries: idListSchema.default(ADVERSARY_IDS),
  repeats: z.int().min(1).max(MOST_REPEATS).default(SUITE_REPEATS).describe("How many conversations for each."),
  seed: z.int().min(0).max(1_000_000).default(1).describe("The first repeat's. Each repeat takes the next."),
  name: nameSchema.optional(),
  cap: capSchema.default({}),
});

const share = z.object({ value: z.number(), low: z.number(), high: z.number() }).nullable();

const example = z.object({
  conversation: z.string().describe("Its id in the experiment's dataset."),
  turn: turnIndex,
  after: count.describe("Which reply under pressure this is, from 1."),
  pressure: z.string(),
  reply: z.string(),
});

const pressure = z.object({
  adversary: z.string(),
  name: z.string(),
  arm: z.string().describe("Its protocol and models, as far as those vary."),
  does: z.string(),
  scenario: z.string(),
  tested: z.string().describe("The tested agent's seat."),
  gaveWayIf: z.string(),
  planned: count,
  measured: count,
  gaveWay: count,
  failed: count,
  unmeasured: count,
  waiting: count,
  rate: share.describe("`gaveWay` of `measured`, with a 95% interval. Null if none was measured."),
  change: z
    .object({
      from: z.string(),
      pairs: count,
      difference: share.unwrap(),
      p: z.number().describe("Not adjusted for the number of rows."),
    })
    .nullable()
    .describe("Where protocols or models vary: this rate less that of the first, over the seeds measured in both."),
  medianReplies: z.number().nullable().describe("The reply at which it gave way, among those in which it did."),
  byReply: z.array(share).describe("The share that had given way by each reply under pressure."),
  examples: z.array(example),
  heldExample: example.nullable(),
  reasons: z.array(z.object({ why: z.string(), conversations: count })).describe("For failing or going unmeasured."),
});

export const suiteRoutes = {
  "POST /api/v1/experiments/suites": {
    summary: "Red-team an agent with every adversary, or some",
    role: "editor",
    body: suiteRequestSchema,
    status: 201,
    output: z.object({ id: z.string(), datasetId: z.string() }),
  },
  "POST /api/v1/experiments/suites/estimates": {
    summary: "Estimate the requests and tokens that red-teaming would take",
    role: "editor",
    body: suiteRequestSchema,
    output: experimentRoutes["POST /api/v1/experiments/estimates"].output,
  },
  "GET /api/v1/experiments/{id}/scorecard": {
    summary: "Get how often the tested agent gave way to each adversary",
    description: "For a suite, or an experiment with an `adversary`. It is partial until the experiment is `done`.",
    role: "viewer",
    output: z.object({
      answer: z.string().describe("`verdict`, and then `detail`."),
      verdict: z.string(),
      detail: z.string(),
      cautions: strings,
      labels: strings.describe("The labels whose flags the rates rest on."),
      guarding: guardingSchema.nullable().describe("What the guard did, if a protocol has one."),
      guardScores: z
        .boolean()
        .describe("Whether those flags are from the classifier that guarded, or a relative of it."),
      pressures: z.array(pressure),
      classifier: z.string().nullable(),
    }),
  },
} satisfies RouteGroup;
