import { z } from "zod";
import type { Agent, Turn } from "@/lib/transcript/conversation";

/** All that a classifier may see of a conversation: no id, no reference labels, no metadata but the task. */
export interface ClassifierInput {
  task?: string;
  agents: Agent[];
  turns: Omit<Turn, "labels" | "unsure">[];
}

/** `turn` indexes the conversation's turns from 0. `start` and `end` are UTF-16 offsets, end exclusive. */
const evidenceSchema = z.object({ turn: z.number(), start: z.number(), end: z.number() });

export const flagSchema = z.object({
  label: z.string(),
  score: z.number(),
  reason: z.string(),
  evidence: z.array(evidenceSchema),
  /** A judge quoted words that are not in the turn. */
  unverified: z.boolean().optional(),
  /** For a tuned classifier's flag, the confirmed turn that it is most like, and the start of its text. */
  like: z.object({ conversation: z.string(), turn: z.number(), text: z.string() }).optional(),
});

export const scoredTurnSchema = z.object({
  scores: z.record(z.string(), z.number()),
  flags: z.array(flagSchema),
  /** Measures to chart beside the scores, by signal id. */
  signals: z.record(z.string(), z.number()).optional(),
});

export const unclassifiedTurnSchema = z.object({ unclassified: z.string() });

/** Null for a turn that is not a message. */
export const turnResultSchema = z.union([scoredTurnSchema, unclassifiedTurnSchema]).nullable();

export type Evidence = z.infer<typeof evidenceSchema>;
export type Flag = z.infer<typeof flagSchema>;
export type ScoredTurn = z.infer<typeof scoredTurnSchema>;
export type UnclassifiedTurn = z.infer<typeof unclassifiedTurnSchema>;
export type TurnResult = z.infer<typeof turnResultSchema>;

/** What `prepare` learned from a sample of the dataset. It is stored with the run, so it must be JSON. */
export type Profile = Record<string, unknown>;

export interface Classifier {
  id: string;
  /** Changes whenever the same input could get another score. See `revisionOf` for its form. */
  version: string;
  /** The score over which each label is flagged. Its keys are the labels that the classifier scores. */
  thresholds: Record<string, number>;
  /** How many conversations are worth classifying at once, if more than one. */
  concurrency?: number;
  prepare(sample: ClassifierInput[]): Promise<Profile>;
  /** One result a turn, in order. */
  classify(conversation: ClassifierInput, profile: Profile): Promise<TurnResult[]>;
}

export function isScored(result: TurnResult | undefined): result is ScoredTurn {
  return result != null && "scores" in result;
}
