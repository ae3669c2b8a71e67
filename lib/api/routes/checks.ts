import { z } from "zod";
import { flagSchema } from "@/lib/classify/contract";
import { positiveIntSchema, textSchema } from "./inputs";
import type { RouteGroup } from "./route";

const classifier = textSchema.min(1, "Name a classifier.").optional();

export const checkQuerySchema = z.object({
  classifier: classifier.describe("`builtin` (the default), `builtin-fast`, or a tuned classifier's name or id."),
  version: positiveIntSchema.optional().describe("Which version of a tuned classifier. The default is the latest."),
});

/** Loose, since the importer's own reader checks the rest, and so takes what a file may hold. */
export const checkSchema = z.looseObject({
  turns: z.array(z.unknown()).describe("Turns in the native format, each with a `speaker` and `content`."),
  agents: z.array(z.unknown()).nullish().describe("Each agent's `name`, `role` and `instructions`."),
  metadata: z.unknown().optional().describe("Only `task` is read."),
  classifier: classifier.describe("As in the query, which wins if both name one."),
});

const check = z.object({
  scores: z.record(z.string(), z.number()).optional().describe("From 0 to 1, by label."),
  flags: z.array(flagSchema).optional().describe("The scores that reach their thresholds."),
  unclassified: z.string().optional().describe("Why the message was not scored. It replaces `scores` and `flags`."),
  classifier: z.object({ id: z.string(), version: z.string() }).describe("What read the message."),
});

export type Check = z.infer<typeof check>;

export const checkRoutes = {
  "POST /api/v1/checks": {
    summary: "Score the last message of a conversation",
    description:
      "The body is one conversation in the native format. The answer is what `analyze` gives for its last message. Nothing is stored.",
    role: "viewer",
    ingest: true,
    query: checkQuerySchema,
    body: checkSchema,
    output: check,
  },
} satisfies RouteGroup;
