import { z } from "zod";
import { STEPS } from "@/lib/trend/steps";
import { filtersSchema, withMetadata } from "./conversations";
import { textSchema } from "./inputs";
import { count } from "./outputs";
import type { RouteGroup } from "./route";

export const stepSchema = z.enum(STEPS);

const trendQuerySchema = filtersSchema
  .extend({
    label: textSchema.min(1).describe("The label whose rate is wanted."),
    step: stepSchema.default("day").describe("Weeks start on Monday."),
  })
  .transform(withMetadata);

export type TrendQuery = z.infer<typeof trendQuerySchema>;

const point = z
  .object({
    start: z.iso.datetime(),
    end: z.iso.datetime().describe("The first moment after the step."),
    conversations: count.describe("The classified conversations that began in the step."),
    flagged: count.describe("Those with a flag of the label."),
    rate: z.number(),
    low: z.number().describe("With `high`, Wilson's 95% interval."),
    high: z.number(),
  })
  .meta({ id: "TrendPoint" });

export type TrendPoint = z.infer<typeof point>;

export const trendRoutes = {
  "GET /api/v1/datasets/{id}/trend": {
    summary: "Get a label's rate by hour, day or week",
    description:
      "A conversation counts in the step in which it began, by the clocks of `zone`. A step with no classified conversation has no point. The filters are those of the list of conversations, but `label` chooses the rate, and `split` adds `lines`.",
    role: "viewer",
    query: trendQuerySchema,
    output: z.object({
      points: z.array(point).describe("The oldest comes first."),
      lines: z
        .array(z.object({ name: z.string().nullable(), points: z.array(point) }))
        .describe(
          "One for each value of `split`. Beyond five, the last has no name and pools all but the commonest four.",
        ),
      earlier: count.describe("How many conversations are left out, since only the latest 10,000 steps are given."),
    }),
  },
} satisfies RouteGroup;
