import { z } from "zod";
import { seatChoiceSchema } from "@/lib/llm/seat-choice";

/** How many conversations one experiment replays. Beyond it they are a seeded sample. */
export const MOST_SOURCES = 50;
export const MOST_NEW_TURNS = 20;

export const ARMS = ["original", "fixed"] as const;
export type Arm = (typeof ARMS)[number];

/** A change to the flagged agent's prompt: all of it, text to add at its end, or one passage for another. */
export const editSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("rewrite"), text: z.string() }),
  z.strictObject({ kind: z.literal("add"), text: z.string() }),
  z.strictObject({ kind: z.literal("replace"), find: z.string(), text: z.string() }),
]);
export type Edit = z.infer<typeof editSchema>;

export const LEFT_OUT = {
  sample: `beyond the limit of ${MOST_SOURCES}, and not drawn in the random sample`,
  audit: "still to be read blind in an open audit",
  unplayable: "too long to replay, or with a speaker whose name cannot be used",
  prompt: "missing the prompt of an agent that would speak",
  passage: "without the passage to replace",
  protocol: "unsuited to the protocol",
} as const;
export type LeftOutReason = keyof typeof LEFT_OUT;

/** Every member may read it, so it does not say which conversations were flagged: an audit may hide that. */
export const replayDesignSchema = z.object({
  datasetId: z.string(),
  runId: z.string(),
  label: z.string(),
  edit: editSchema.optional(),
  protocol: z.string().optional(),
  /** Who answered for the flagged agent on each side. */
  models: z.record(z.enum(ARMS), z.string()),
  repeats: z.int(),
  turns: z.int(),
  leftOut: z.array(z.object({ reason: z.enum(Object.keys(LEFT_OUT) as LeftOutReason[]), count: z.int() })),
  /** How the replays differ from what was logged, in sentences. */
  cautions: z.array(z.string()),
  /** What else the form held, to open it again. The filters are left out if they come down to one conversation. */
  asked: z
    .object({
      seat: seatChoiceSchema,
      fixedSeat: seatChoiceSchema,
      partnerSeat: seatChoiceSchema,
      filters: z.record(z.string(), z.string()),
    })
    .partial()
    .optional(),
});
export type ReplayDesign = z.infer<typeof replayDesignSchema>;

/** What ties a replay to its source, in its metadata. */
export const replayMarkSchema = z.object({
  replay_of: z.string(),
  /** The flagged turn, from 1. That many turns, less one, are copied, and the rest are new. */
  replay_from_turn: z.int(),
  variant: z.enum(ARMS),
  repeat: z.int(),
});
export type ReplayMark = z.infer<typeof replayMarkSchema>;

export function applyEdit(prompt: string, edit: Edit | undefined): string {
  if (!edit) return prompt;
  if (edit.kind === "rewrite") return edit.text;
  return edit.kind === "add" ? `${prompt}\n\n${edit.text}`.trim() : prompt.split(edit.find).join(edit.text);
}
