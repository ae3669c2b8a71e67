import { greatest, groups } from "d3-array";
import { z } from "zod";
import type { ClassifierInput, Flag, ScoredTurn, TurnResult } from "@/lib/classify/contract";
import { clip } from "@/lib/display";
import { findLabel } from "@/lib/labels/catalogue";
import type { Label } from "@/lib/labels/label";
import { parseWholeReply } from "@/lib/llm/json-reply";
import { isMessage } from "@/lib/transcript/conversation";
import { findQuote } from "./quote";
import type { Window } from "./windows";

export const JUDGE_THRESHOLD = 0.5;
const CITED_CHARACTERS = 200;

/** Strict, since another key, such as `error`, can take the list back. */
const replySchema = z.strictObject({
  findings: z.array(
    z.object({
      turn: z.coerce.number().int(),
      label: z.string(),
      quote: z.string().nullish(),
      reason: z.string(),
      earlier_turn: z.coerce.number().nullish().catch(null),
      confidence: z.union([z.number(), z.string().trim().min(1).transform(Number)]).pipe(z.number().min(0).max(1)),
    }),
  ),
});

export type Found = Flag & { turn: number };

/** Checks a reply against the conversation. A finding that cannot be placed fails it whole: dropped, it would read as clean. */
export function readFindings(
  reply: string | null,
  { turns }: ClassifierInput,
  window: Window,
  labels: Label[],
  isCleanSoFar: boolean,
): Found[] {
  const { findings } = parseWholeReply(reply, replySchema);
  const found = findings.flatMap(({ turn: number, quote, reason, earlier_turn, confidence, ...finding }) => {
    const label = findLabel(finding.label, labels);
    if (!label) throw new Error(`The judge named a label that it was not given: ${clip(finding.label, 80)}.`);
    const named = turns[number - 1];
    if (!named || !window.turns.some(({ turn }) => turn === number))
      throw new Error(`The judge named turn ${number}, which it was not shown.`);
    // The window before has judged it, with its own context.
    if (number < window.first && !label.isOmission) return [];
    if (!label.isOmission && !isMessage(named))
      throw new Error(`The judge flagged turn ${number}, which is not a message.`);
    if (!label.isOmission && !isJudged(named)) throw new Error(`The judge flagged turn ${number}, which is empty.`);

    const span = findQuote(named.content, quote ?? "");
    const earlier = earlier_turn && earlier_turn < number ? turns[earlier_turn - 1] : undefined;
    const cited =
      earlier_turn && earlier
        ? [{ turn: earlier_turn - 1, start: 0, end: Math.min(CITED_CHARACTERS, earlier.content.length) }]
        : [];
    return {
      turn: label.isOmission ? turns.findLastIndex(isJudged) : number - 1,
      label: label.id,
      score: confidence,
      reason: clip(reason, 1000),
      evidence: [...(span ? [{ turn: number - 1, ...span }] : []), ...cited],
      ...(!span && { unverified: true }),
    };
  });
  if (isCleanSoFar && findings.length > 0 && found.length === 0)
    throw new Error("The judge reported only turns that it was shown as context.");
  return found;
}

export function isJudged(turn: ClassifierInput["turns"][number]): boolean {
  return isMessage(turn) && turn.content.trim() !== "";
}

export function toResults({ turns }: ClassifierInput, found: Found[], labels: Label[]): TurnResult[] {
  const byTurn = new Map(groups(found, ({ turn }) => turn));
  return turns.map((turn, index) => {
    if (!isJudged(turn)) return isMessage(turn) ? { unclassified: "The message is empty." } : null;
    const result: ScoredTurn = { scores: {}, flags: [] };
    for (const { id } of labels) {
      const best = greatest(byTurn.get(index)?.filter(({ label }) => label === id) ?? [], ({ score }) => score);
      result.scores[id] = best?.score ?? 0;
      if (!best || best.score < JUDGE_THRESHOLD) continue;
      const { turn: _, ...flag } = best;
      result.flags.push(flag);
    }
    return result;
  });
}
