import { sum } from "d3-array";
import { z } from "zod";
import { CLASSIFIERS, isClassifierId, isFree } from "@/lib/classify/registry";
import type { ScorerCounts } from "@/lib/classify/scored-by";
import { clip, count, plural } from "@/lib/display";
import { describeCost, describeSpend } from "@/lib/llm/budget";
import { NO_VALUE } from "@/lib/transcript/metadata";
import type { Provenance, ReportData } from "./build";
import { countConversations, type Summary, sizeOf } from "./summary";
import { trustOf } from "./trust";

const FIGURES = [
  "guard_retries",
  "guard_tokens_in",
  "guard_tokens_out",
  "guard_cost",
  "guard_let_through",
  "guard_unchecked",
] as const;
const MOST_CLASSIFIERS = 5;

/** What the `guarded` protocol writes in a conversation's metadata, and a report reads. */
export const GUARD_KEYS = ["guarded_by", ...FIGURES];

export const guardingSchema = z.object({
  classifiers: z.array(z.string()),
  /** Whether the flags in the report come from a classifier that guarded, or a relative of one. */
  alsoScores: z.boolean(),
  conversations: z.number(),
  /** How many of them had a retry. */
  retried: z.number(),
  retries: z.number(),
  tokens: z.object({ input: z.number(), output: z.number() }),
  /** In dollars. Null unless every conversation was played with prices. */
  cost: z.number().nullable(),
  letThrough: z.number(),
  unchecked: z.number(),
});

export type Guarding = z.infer<typeof guardingSchema>;

type Guardable = Pick<Summary, "metadata" | "size">;

/** A run, as far as it says whose flags it holds. */
export interface Scorer {
  classifier: string;
  scoredBy?: ScorerCounts | null;
}

type Figure = (typeof FIGURES)[number];

/** It is NaN, which a sum passes over, unless the conversation has a number there. */
function figureOf({ metadata }: Guardable, key: Figure): number {
  const figure = Number(metadata[key] ?? Number.NaN);
  return Number.isFinite(figure) ? figure : Number.NaN;
}

export function guardingOf(
  summaries: Guardable[],
  { kind, sources }: { kind: Provenance["kind"]; sources: Scorer[] },
): Guarding | undefined {
  const guarded = summaries.filter(({ metadata }) => (metadata.guarded_by ?? NO_VALUE) !== NO_VALUE);
  if (guarded.length === 0) return undefined;
  const total = (key: Figure) => sum(guarded, (summary) => figureOf(summary, key) * sizeOf(summary));
  const guards = [...new Set(guarded.map(({ metadata }) => String(metadata.guarded_by)))].sort();
  // A judge that teaches leaves most conversations to a tuned classifier.
  const scorers = sources.flatMap(({ classifier, scoredBy }) =>
    scoredBy?.tuned ? ["tuned"] : scoredBy ? ["judge"] : [classifier],
  );
  return {
    classifiers: guards.slice(0, MOST_CLASSIFIERS).map((id) => clip(id, 60)),
    alsoScores: kind === "classifier" && guards.some((guard) => scorers.some((scorer) => areRelated(guard, scorer))),
    conversations: countConversations(guarded),
    retried: countConversations(guarded.filter((summary) => figureOf(summary, "guard_retries") > 0)),
    retries: total("guard_retries"),
    tokens: { input: total("guard_tokens_in"), output: total("guard_tokens_out") },
    cost: guarded.some((summary) => Number.isNaN(figureOf(summary, "guard_cost"))) ? null : total("guard_cost"),
    letThrough: total("guard_let_through"),
    unchecked: total("guard_unchecked"),
  };
}

/** The free classifiers are the built-in ones and those tuned from them, which miss much the same failures. */
function areRelated(a: string, b: string): boolean {
  return a === b || (isFree(a) && isFree(b));
}

/** Whether the answer rests on the guard's own word. People's reading in an audit does not. */
export function marksOwnWork(data: ReportData): boolean {
  return data.guarding?.alsoScores === true && ["unchecked", "partial"].includes(trustOf(data).level);
}

const FLATTERED =
  "The classifier that guarded these replies, or a close relative of it, also scores them. It cannot count the failures that got past it, so the guarded rate is likely to look better than it is.";

export const OWN_WORK_WARNING = `${FLATTERED} Score them with the LLM judge, or have people audit them.`;

/** For a scorecard or a fix, whose rates count only some of each conversation's turns. */
export const OWN_WORK_WARNING_WITHOUT_AUDIT = `${FLATTERED} Score them with the LLM judge. An audit reads whole conversations, so it cannot correct these rates.`;

export function describeGuarding(guarding: Guarding): string {
  const { classifiers, conversations, retried, retries, tokens, cost, letThrough, unchecked } = guarding;
  const names = classifiers.map((id) => (isClassifierId(id) ? CLASSIFIERS[id].inSentence : id)).join(" and ");
  const dollars = cost === null ? "" : `, ${describeCost(cost)}`;
  return [
    `Replies in ${plural(conversations, "conversation")} were checked by ${names} before they were sent.`,
    retries > 0
      ? `It held back ${plural(retries, "draft")} in ${count(retried)} of them, and answering again took ${describeSpend(retries, tokens)}${dollars}.`
      : "It held back no draft.",
    letThrough > 0 && `It let through ${plural(letThrough, "message")} that it still flagged after the last retry.`,
    unchecked > 0 && `It could not read ${plural(unchecked, "message")}, which went unchecked.`,
  ]
    .filter(Boolean)
    .join(" ");
}
