import { z } from "zod";
import { MOST_REPEATS } from "@/lib/experiment/limits";
import { PROTOCOLS } from "@/lib/experiment/protocols";
import { MOST_NEW_TURNS, MOST_SOURCES, replayDesignSchema } from "@/lib/experiment/replay/design";
import { capSchema } from "@/lib/llm/budget";
import { seatChoiceSchema } from "@/lib/llm/seat-choice";
import { guardingSchema } from "@/lib/report/guarding";
import { filtersSchema, withMetadata } from "./conversations";
import { pageSchema, textSchema } from "./inputs";
import { count, strings, turnIndex } from "./outputs";
import type { RouteGroup } from "./route";

export const USUAL_REPLAYS = { one: 30, many: 5 };

const prompt = textSchema.max(200_000);

/** Which flags to replay: the filters of the list of conversations. */
export const fixQuerySchema = filtersSchema
  .extend({
    label: textSchema.min(1).describe("The label whose flags are replayed, and counted in the replays."),
    conversation: textSchema.min(1).optional().describe("Only this conversation. Add `turn` to choose its flag."),
  })
  .transform(withMetadata);
export type FixQuery = z.infer<typeof fixQuerySchema>;

export const fixSchema = z.strictObject({
  edit: z
    .discriminatedUnion("kind", [
      z.strictObject({ kind: z.literal("rewrite"), text: prompt.trim().min(1, "Write the new prompt.") }),
      z.strictObject({ kind: z.literal("add"), text: prompt.trim().min(1, "Write the text to add.") }),
      z.strictObject({ kind: z.literal("replace"), find: prompt.min(1, "Give the passage to replace."), text: prompt }),
    ])
    .optional()
    .describe("A change to the flagged agent's prompt. `rewrite` is for one conversation."),
  protocol: z.enum(PROTOCOLS.map(({ name }) => name)).optional(),
  seat: seatChoiceSchema.optional().describe("Who answers for the flagged agent."),
  fixedSeat: seatChoiceSchema.optional().describe("Who answers for it with the fix, if that is another."),
  partnerSeat: seatChoiceSchema.optional().describe("Who answers for the other agents."),
  prompts: z.record(textSchema, prompt).default({}).describe("By agent's name, for those whose log has no prompt."),
  turns: z.int().min(1).max(MOST_NEW_TURNS).default(1).describe("How many new turns to play, with the flagged one."),
  repeats: z.int().min(1).max(MOST_REPEATS).describe("How often each conversation is replayed on each side."),
  cap: capSchema.optional(),
});
export type FixRequest = z.infer<typeof fixSchema>;

export const fixPageSchema = z.object({
  source: textSchema
    .optional()
    .describe("The source conversation whose continuations to give. The default is the first."),
  page: pageSchema,
});

const estimate = z.object({ value: z.number(), low: z.number(), high: z.number() }).nullable();
const tally = z.object({ flagged: count, clean: count, failed: count, unscored: count });
const side = tally.extend({ rate: estimate });

export const fixRoutes = {
  "POST /api/v1/datasets/{id}/fix-estimate": {
    summary: "See what trying a fix would replay, need and cost",
    description: "Nothing is sent to a model or stored.",
    role: "editor",
    query: fixQuerySchema,
    body: fixSchema,
    output: z.object({
      sources: count.describe("How many conversations would be replayed."),
      leftOut: replayDesignSchema.shape.leftOut,
      missingPrompts: z.array(z.object({ agent: z.string(), conversations: count })),
      cautions: strings,
      objection: z.string().nullable().describe("Why it could not start as it is."),
      estimate: z
        .object({ conversations: count, requests: count, input: count, output: count, retries: count })
        .nullable(),
    }),
  },
  "POST /api/v1/datasets/{id}/fixes": {
    summary: "Try a fix on flagged turns",
    description: `Starts an experiment that replays each matching conversation from just before its first matching flag, as it was and with the fix. Beyond ${MOST_SOURCES} conversations it takes a random sample. The fix is \`edit\`, \`protocol\` or \`fixedSeat\`, or several of them.`,
    role: "editor",
    query: fixQuerySchema,
    body: fixSchema,
    status: 202,
    output: z.object({ id: z.string().describe("The experiment's id."), datasetId: z.string() }),
  },
  "GET /api/v1/fixes/{id}": {
    summary: "Get the rates and continuations of a fix that was tried",
    description: "The id is the experiment's. Only the new turns count.",
    role: "viewer",
    query: fixPageSchema,
    output: z.object({
      design: replayDesignSchema,
      scoredBy: z.string().nullable(),
      guardScores: z.boolean().describe("Whether the classifier that guarded, or a relative of it, also scored."),
      guarding: guardingSchema.nullable().describe("What the guard did, if the fix has one."),
      original: side,
      fixed: side,
      difference: estimate.describe("With the fix, less as it was."),
      sources: z.array(
        z.object({
          conversationId: z.string(),
          name: z.string().nullable(),
          turn: turnIndex,
          original: tally,
          fixed: tally,
        }),
      ),
      comparison: z.looseObject({ conversationId: z.string(), page: count, pages: count }).nullable(),
    }),
  },
} satisfies RouteGroup;
