import { z } from "zod";
import { isScored, type TurnResult } from "@/lib/classify/contract";
import { clip } from "@/lib/display";
import { turnLabelKey } from "@/lib/review/verdict";
import { type Conversation, isMessage } from "@/lib/transcript/conversation";
import type { Summary } from "./summary";

const AROUND = 350;
const LONGEST_EVIDENCE = 600;

/** A flagged turn in its context, copied so that it outlives its dataset. */
export const exampleSchema = z.object({
  conversationId: z.string(),
  externalId: z.string(),
  turn: z.number(),
  label: z.string(),
  speaker: z.string(),
  role: z.string().optional(),
  reason: z.string(),
  /** The text before the evidence, the evidence, and the text after. */
  text: z.tuple([z.string(), z.string(), z.string()]),
  previous: z.object({ speaker: z.string(), text: z.string() }).optional(),
  group: z.string().optional(),
  pinned: z.boolean().optional(),
  status: z
    .enum(["confirmed", "disputed", "unreviewed"])
    .optional()
    .describe("In a report, what reviewers made of it."),
});

export type Example = z.infer<typeof exampleSchema>;
export type Place = Pick<Example, "conversationId" | "turn" | "label">;

/** A removed example stays in its version, unseen, so that a refresh does not choose it again. */
export const savedExampleSchema = exampleSchema.extend({ removed: z.boolean().optional() });

export type SavedExample = z.infer<typeof savedExampleSchema>;

export function toExample(
  conversationId: string,
  { id, agents, turns }: Conversation,
  results: TurnResult[],
  at: { turn: number; label: string },
): Example | undefined {
  const { turn, label } = at;
  const result = results[turn];
  const flag = isScored(result) ? result.flags.find((each) => each.label === label) : undefined;
  const { speaker, content } = turns[turn] ?? {};
  if (!flag || speaker === undefined || content === undefined) return undefined;

  const { start = 0, end = 0 } = flag.evidence.find((span) => span.turn === turn) ?? {};
  const lead = content.slice(Math.max(0, start - AROUND), start).toWellFormed();
  const previous = turns.slice(0, turn).findLast(isMessage);
  const role = agents.find(({ name }) => name === speaker)?.role;
  return {
    conversationId,
    externalId: clip(id, 120),
    turn,
    label,
    speaker: clip(speaker, 80),
    role: role && clip(role, 120),
    reason: flag.unverified ? `${flag.reason} (Unverified: its quote is not in the turn.)` : flag.reason,
    text: [
      start > AROUND ? `…${lead}` : lead,
      clip(content.slice(start, end), LONGEST_EVIDENCE).toWellFormed(),
      clip(content.slice(end), AROUND).toWellFormed(),
    ],
    previous: previous && { speaker: clip(previous.speaker, 80), text: clip(previous.content, AROUND) },
  };
}

/** A summary's flags, less those that reviewers rejected. */
export function standingFlags({ flags, rulings }: Summary): Summary["flags"] {
  const rejected = new Set(rulings.filter(({ status }) => status === "rejected").map(turnLabelKey));
  return flags.filter((flag) => !rejected.has(turnLabelKey(flag)));
}

export function isSameTurn(a: Place, b: Place): boolean {
  return a.conversationId === b.conversationId && a.turn === b.turn && a.label === b.label;
}
