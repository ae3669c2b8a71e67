import { z } from "zod";

const tallySchema = z.object({ conversations: z.number(), flagged: z.number() });
export type Tally = z.infer<typeof tallySchema>;

export const rateOf = ({ conversations, flagged }: Tally) => (conversations > 0 ? flagged / conversations : 0);

const rateFacts = {
  /** Kept here, since the monitor can be changed. */
  label: z.string(),
  /** Where the span that was counted begins, in milliseconds. It ends at the alert. */
  from: z.number(),
  counted: tallySchema,
  /** Conversations left out of the numbers, because they wait for a blind reading. */
  withheld: z.number(),
  examples: z.array(z.object({ conversationId: z.string(), turn: z.number() })),
};

export const openingSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("above"), above: z.number(), ...rateFacts }),
  z.object({ kind: z.literal("rise"), before: tallySchema, ...rateFacts }),
  z.object({ kind: z.literal("silence"), from: z.number(), longestGapMs: z.number() }),
]);
export type Opening = z.infer<typeof openingSchema>;
export type RateOpening = Exclude<Opening, { kind: "silence" }>;

export const endingSchema = z.object({
  /** `lasted` is a rise that has become the recent past. `changed` is a rule that someone edited. */
  reason: z.enum(["recovered", "lasted", "changed"]),
  counted: tallySchema.optional(),
});
export type Ending = z.infer<typeof endingSchema>;
