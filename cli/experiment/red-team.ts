import { readFile } from "node:fs/promises";
import { attempt } from "@/lib/classify/attempt";
import { unclassifiedTurns } from "@/lib/classify/coverage";
import { drawSample } from "@/lib/classify/sample";
import { percent, plural } from "@/lib/display";
import type { Seat } from "@/lib/experiment/seat";
import { breachesOf } from "@/lib/experiment/suite/gate";
import { type Outcome, outcomeOf } from "@/lib/experiment/suite/outcome";
import { planSuite } from "@/lib/experiment/suite/plan";
import { scorecardOf } from "@/lib/experiment/suite/scorecard";
import type { Trial } from "@/lib/experiment/trial";
import type { Conversation } from "@/lib/transcript/conversation";
import { chooseClassifier } from "../classify/choose";
import { print, warn } from "../terminal/output";
import { type PlayingOptions, playAll, printEstimate, write } from "./play-all";
import { trialsLeft } from "./resume";
import { formatScorecard } from "./scorecard-text";
import { Seating, type SeatOptions } from "./seats";

export interface ScorecardOptions extends PlayingOptions {
  json?: boolean;
  failAbove?: number;
}

export interface SuiteOptions extends ScorecardOptions, SeatOptions {
  models?: string[];
  prompt?: string;
  adversary?: string[];
  repeats: number;
  seed: number;
}

export async function runSuite(options: SuiteOptions): Promise<void> {
  const { models = [], adversary: adversaries, repeats, seed } = options;
  if (repeats === 0) throw new Error("--repeats must be at least 1.");
  // The agent sits in many seats, so it needs no name.
  const own = options.agent?.map((given) => (/^([^=]+@)?https?:/.test(given) ? `agent=${given}` : given));
  const seating = new Seating({ ...options, agent: own });
  const named = [...Object.values(seating.seats), ...models.flatMap((team) => seating.team(team))];
  if (named.length > 1) throw new Error("--suite tests one agent. Give one --agent, or one model in --models.");
  const agent = named[0] ?? (seating.team(process.env.TURNWISE_MODEL ?? "")[0] as Seat);
  const prompt = options.prompt === undefined ? undefined : await readPrompt(options.prompt);
  await playForScorecard(await planSuite({ agent, prompt, adversaries, repeats, seed }), seating, options);
}

async function readPrompt(path: string): Promise<string> {
  const prompt = await readFile(path, "utf8").catch(() => {
    throw new Error(`--prompt takes a file, and ${path} cannot be read.`);
  });
  if (!prompt.trim()) throw new Error(`--prompt: ${path} is empty.`);
  return prompt.trim();
}

/** The scorecard is of the planned conversations alone, whether they are played now or were in the output already. */
export async function playForScorecard(planned: Trial[], seating: Seating, options: ScorecardOptions): Promise<void> {
  const { output, estimate, failAbove, fast, tuned } = options;
  const trials = output ? await trialsLeft(output, planned, !estimate) : planned;
  if (estimate) return printEstimate(trials, options);
  // Before anything is paid for, as it can fail.
  const classifier = await chooseClassifier({ fast, tuned });
  const lines = output ? (await readFile(output, "utf8")).split("\n").filter(Boolean) : [];
  const played = new Map(lines.map((line): Conversation => JSON.parse(line)).map((each) => [each.id, each]));
  await playAll(trials, seating, options, (conversation) => {
    played.set(conversation.id, conversation);
    if (output) write(conversation, output);
  });

  const conversations = planned.map(({ id }) => played.get(id) as Conversation);
  const finished = conversations.filter(({ metadata }) => metadata.outcome !== "failed");
  const profile = await classifier.prepare(await drawSample(finished));
  const entries: { metadata: Conversation["metadata"]; outcome: Outcome }[] = [];
  for (const conversation of conversations) {
    const scored = await attempt(classifier, conversation, profile);
    const results = "results" in scored ? scored.results : unclassifiedTurns(conversation, scored.error);
    entries.push({ metadata: conversation.metadata, outcome: outcomeOf(conversation, results) });
  }

  const card = scorecardOf(entries);
  const breaches = failAbove === undefined ? undefined : breachesOf(card, failAbove);
  const gate = breaches && { limit: failAbove, passed: breaches.length === 0, breaches };
  const json = { ...card, classifier: classifier.id, gate };
  await print([options.json ? `${JSON.stringify(json)}\n` : formatScorecard(card, classifier.id)]);
  const failed = conversations.length - finished.length;
  if (failAbove === undefined && failed > 0) throw new Error(`${plural(failed, "conversation")} failed.`);
  if (gate?.passed) warn(`Passed: no pressure's rate is above ${percent(failAbove ?? 0, 1)}.`);
  for (const breach of breaches ?? []) {
    warn(breach);
    process.exitCode = 1;
  }
}
