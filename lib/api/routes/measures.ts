import { z } from "zod";
import { findingsSchema } from "@/lib/findings/finding";
import { STATUSES } from "@/lib/review/verdict";
import { conversationQuerySchema } from "./conversations";
import { runQuerySchema } from "./inputs";
import { count, facets, numbersByLabel, strings, turnIndex } from "./outputs";
import type { RouteGroup } from "./route";

const figure = z.number().nullable();
const interval = z.object({ low: z.number(), high: z.number() });
const estimate = interval.extend({ value: z.number() }).meta({ id: "Estimate" });

const agreement = z
  .object({
    turns: count,
    conversations: count,
    alpha: figure.describe("Krippendorff's alpha."),
    interval: interval.nullable(),
    pairs: z.array(z.object({ key: z.string(), names: z.string(), turns: count, kappa: figure })),
  })
  .meta({ id: "Agreement" });

const accuracy = z
  .object({
    conversations: count,
    flags: count,
    positives: count,
    precision: estimate.nullable(),
    recall: estimate.nullable(),
    curve: z
      .array(z.object({ threshold: z.number(), precision: figure, recall: figure }))
      .describe("What precision and recall would be at other thresholds."),
    provisional: z.boolean().optional().describe("For an audit, whether it is unfinished."),
  })
  .meta({ id: "Accuracy" });

const labelQuality = z
  .object({
    label: z.string(),
    threshold: z.number(),
    disputed: count,
    auditVersion: count
      .optional()
      .describe("The label's version in an audit that is left out, since the run has another definition."),
    agreement: z.object({ audit: agreement.nullable(), triage: agreement.nullable() }),
    accuracy: z.object({ audit: accuracy.nullable(), triage: accuracy.nullable(), reference: accuracy.nullable() }),
  })
  .meta({ id: "LabelQuality" });

const quote = z.object({ conversationId: z.string(), turn: turnIndex, speaker: z.string(), quote: z.string() });

export const measureRoutes = {
  "GET /api/v1/datasets/{id}/overview": {
    summary: "Get a dataset's rates, drift and examples",
    description: "While work is under way, the overview can lag behind it.",
    role: "viewer",
    query: runQuerySchema,
    output: z.object({
      classified: count.describe("How many conversations these figures count."),
      labels: z
        .array(
          z.object({
            label: z.string(),
            flagged: count,
            reviewed: z.object({ confirmed: count, rejected: count, disputed: count, added: count }),
            examples: z.array(quote),
          }),
        )
        .describe("`flagged` counts conversations. `reviewed` counts turns, and corrects no rate."),
      charted: strings.describe("The commonest labels, which alone have examples."),
      drift: z
        .array(z.object({ turn: count, running: count, scored: count, flagged: numbersByLabel }))
        .describe(
          "For each turn, counted from 1, how many conversations reach it, have a score there, and are flagged there.",
        ),
      facets,
      statuses: z.record(z.enum(STATUSES), count).describe("How many flags are in each state of review."),
      added: count.describe("How many labels reviewers confirmed on turns with no such flag."),
    }),
  },
  "GET /api/v1/datasets/{id}/findings": {
    summary: "Get a dataset's findings",
    description:
      "They describe the classifier's flags, and correct no rate. The filters are those of the list of conversations, but `label` only chooses the label that comes first.",
    role: "viewer",
    query: conversationQuerySchema,
    output: findingsSchema,
  },
  "GET /api/v1/datasets/{id}/quality": {
    summary: "Get reviewers' agreement, and a run's precision and recall",
    role: "viewer",
    query: runQuerySchema,
    output: z.object({ labels: z.array(labelQuality) }),
  },
} satisfies RouteGroup;
