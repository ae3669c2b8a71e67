import { sum } from "d3-array";
import { pMapIterable } from "p-map";
import { type Attempt, attempt } from "@/lib/classify/attempt";
import type { TurnResult } from "@/lib/classify/contract";
import { unclassifiedTurns } from "@/lib/classify/coverage";
import { drawSample } from "@/lib/classify/sample";
import type { ScoredBy } from "@/lib/classify/scored-by";
import { plural } from "@/lib/display";
import type { Conversation } from "@/lib/transcript/conversation";
import { inPeriod } from "../files/period";
import { readSources } from "../files/read";
import { findSources, rereadable } from "../files/sources";
import { shorten } from "../terminal/layout";
import { warn } from "../terminal/output";
import type { Chosen, ClassifierOptions } from "./choose";

export interface ClassifiedConversation {
  conversation: Conversation;
  results: TurnResult[];
  error?: string;
  scoredBy?: ScoredBy;
}

/** `place` counts the conversations of the files from 0. */
export type Score = (conversation: Conversation, place: number) => Promise<Attempt & { scoredBy?: ScoredBy }>;

/**
 * Classifies FILE… as one dataset. It reads them twice, for the profile and then for the scores, to hold neither.
 * A conversation that fails comes with its error, and makes the exit status 1.
 */
export async function* classifyFiles(
  paths: string[],
  classifier: Chosen,
  { limit = Infinity, teach, ...given }: ClassifierOptions = {},
): AsyncGenerator<ClassifiedConversation> {
  // An export's verdicts outrank what the judge teaches.
  const options = teach ? { ...given, withVerdicts: true } : given;
  const sources = (await findSources(paths)).map(rereadable);
  const causes = new Map<string, number>();
  let passes = 0;
  async function* conversations() {
    let taken = 0;
    const alreadyReported = () => {};
    // The profile is of the whole files, so that a turn has the same score in any period.
    const all = readSources(sources, alreadyReported, options);
    for await (const conversation of inPeriod(all, options, passes++ === 0 ? warn : alreadyReported)) {
      yield conversation;
      if (++taken >= limit) return;
    }
  }
  try {
    const profile = await classifier.prepare(await drawSample(readSources(sources, warn, options)));
    if (!teach) await classifier.sendAhead?.(conversations);
    const score: Score = teach
      ? await (await import("./teach")).teachByJudge(classifier, conversations, { ...options, teach })
      : (conversation) => attempt(classifier, conversation, profile);
    const classify = async (conversation: Conversation, place: number): Promise<ClassifiedConversation> => {
      const outcome = await score(conversation, place);
      if ("results" in outcome) return { conversation, ...outcome };
      const { error, scoredBy } = outcome;
      if (!causes.has(error)) warn(`${shorten(conversation.id, 120)}: ${error}`);
      causes.set(error, (causes.get(error) ?? 0) + 1);
      return {
        conversation,
        error,
        scoredBy,
        results: unclassifiedTurns(conversation, `Classification failed: ${error}`),
      };
    };
    const { concurrency = 1 } = classifier;
    yield* pMapIterable(conversations(), classify, { concurrency, backpressure: 4 * concurrency });
  } finally {
    await Promise.all(sources.map((source) => source.close?.()));
    classifier.finish?.();
    if (causes.size > 0) {
      warn(`Failed, and so neither flagged nor clean: ${plural(sum(causes.values()), "conversation")}.`);
      process.exitCode = 1;
    }
  }
}
