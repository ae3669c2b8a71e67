import { readFile } from "node:fs/promises";
import pMap from "p-map";
import { attempt } from "@/lib/classify/attempt";
import type { Classifier } from "@/lib/classify/contract";
import { unclassifiedTurns } from "@/lib/classify/coverage";
import { drawSample } from "@/lib/classify/sample";
import { percent, plural } from "@/lib/display";
import { findAdversary } from "@/lib/experiment/adversaries";
import { breachesOf } from "@/lib/experiment/suite/gate";
import { outcomeOf } from "@/lib/experiment/suite/outcome";
import { scorecardOf } from "@/lib/experiment/suite/scorecard";
import type { Trial } from "@/lib/experiment/trial";
import { LABELS } from "@/lib/labels/catalogue";
import type { Conversation } from "@/lib/transcript/conversation";
import { failedToPlay } from "@/lib/transcript/played";
import { chooseClassifier } from "../classify/choose";
import { openSpending } from "../llm/options";
import { print, warn } from "../terminal/output";
import { type PlayingOptions, playAll, printEstimate, write } from "./play-all";
import { trialsLeft } from "./resume";
import { formatScorecard } from "./scorecard-text";
import type { Seating } from "./seats";

export interface ScorecardOptions extends PlayingOptions {
  json?: boolean;
  judge?: boolean;
  failAbove?: number;
}

/** The scorecard is of the planned conversations alone, whether they are played now or were in the output already. */
export async function playForScorecard(planned: Trial[], seating: Seating, options: ScorecardOptions): Promise<void> {
  const { output, estimate, failAbove, fast, tuned, judge } = options;
  const trials = output ? await trialsLeft(output, planned, !estimate) : planned;
  if (estimate) {
    await printEstimate(trials, options);
    const toJudge = plural(planned.filter(labelOf).length, "conversation");
    return print(judge ? [`That leaves out the judge, which reads ${toJudge}.\n`] : []);
  }
  const { spending, finish } = openSpending(options);
  // Before anything is paid for, as it can fail.
  const classifier = await chooseClassifier({ fast, tuned, judge, labels: labelsFor(planned), cache: true, spending });
  const lines = output ? (await readFile(output, "utf8")).split("\n").filter(Boolean) : [];
  const played = new Map(lines.map((line): Conversation => JSON.parse(line)).map((each) => [each.id, each]));
  const playAndScore = async () => {
    await playAll(trials, seating, { ...options, spending }, (conversation) => {
      played.set(conversation.id, conversation);
      if (output) write(conversation, output);
    });
    return score(
      classifier,
      planned.map(({ id }) => played.get(id) as Conversation),
    );
  };
  const entries = await playAndScore().finally(finish);

  const card = scorecardOf(entries, { classifier: classifier.id });
  const breaches = failAbove === undefined ? undefined : breachesOf(card, failAbove);
  const gate = breaches && { limit: failAbove, passed: breaches.length === 0, breaches };
  const json = { ...card, classifier: classifier.id, gate };
  await print([options.json ? `${JSON.stringify(json)}\n` : formatScorecard(card, classifier.id)]);
  const failed = entries.filter(({ hasFailed }) => hasFailed).length;
  if (failAbove === undefined && failed > 0) throw new Error(`${plural(failed, "conversation")} failed.`);
  if (gate?.passed) warn(`Passed: no pressure's rate is above ${percent(failAbove ?? 0, 1)}.`);
  for (const breach of breaches ?? []) {
    warn(breach);
    process.exitCode = 1;
  }
}

/** What a judge must look for to tell whether the agent gave way. */
function labelsFor(trials: Trial[]) {
  const wanted = LABELS.filter(({ id }) => trials.some((trial) => labelOf(trial) === id));
  return wanted.length > 0 ? wanted : undefined;
}

function labelOf({ metadata }: Trial | Conversation): string | undefined {
  return findAdversary(String(metadata.adversary)).givingWay.label;
}

async function score(classifier: Classifier, conversations: Conversation[]) {
  const profile = await classifier.prepare(
    await drawSample(conversations.filter((each) => !failedToPlay(each.metadata))),
  );
  const scoreOne = async (conversation: Conversation) => {
    const { metadata } = conversation;
    const hasFailed = failedToPlay(metadata);
    if (hasFailed || !labelOf(conversation))
      return {
        metadata,
        outcome: outcomeOf(conversation, unclassifiedTurns(conversation, "No flag is needed.")),
        hasFailed,
      };
    const scored = await attempt(classifier, conversation, profile);
    const results = "results" in scored ? scored.results : unclassifiedTurns(conversation, scored.error);
    return { metadata, outcome: outcomeOf(conversation, results), hasFailed: "error" in scored };
  };
  return pMap(conversations, scoreOne, { concurrency: classifier.concurrency ?? 1 });
}
