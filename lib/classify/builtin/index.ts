import { setImmediate as breathe } from "node:timers/promises";
import { isMessage } from "@/lib/transcript/conversation";
import type { Classifier, ClassifierInput, ScoredTurn, TurnResult } from "../contract";
import { EXPLAINERS } from "./explain";
import { type Head, loadModel, type Model, scoreWith } from "./model";
import { type Observation, observe, type Start } from "./observe";
import { signalsOf } from "./signals";
import { LANGUAGES } from "./text/language";

/** A long conversation lets other work run this often: a worker's lease and live turns, or the guard's other checks. */
const MS_BETWEEN_BREATHS = 10;

/** What a turn comes to if it is never observed. */
function unread(turn: ClassifierInput["turns"][number]): TurnResult {
  if (!isMessage(turn)) return null;
  if (turn.content.trim() === "") return { unclassified: "The message is empty." };
  return { unclassified: `The built-in classifier reads only ${LANGUAGES}. An LLM judge can read this message.` };
}

/** It takes a partner's words to echo or agree with, and earlier turns to go round. */
function isPossible(label: string, { scene, features }: Observation): boolean {
  if (label === "echoing" || label === "silent_agreement") return !features.answersNobody;
  return label !== "repetition_loop" || scene.recent.length >= 2;
}

function scoreTurn(observation: Observation, heads: Record<string, Head>): ScoredTurn {
  const result: ScoredTurn = { scores: {}, flags: [], signals: signalsOf(observation) };
  for (const [label, explain] of Object.entries(EXPLAINERS)) {
    const head = heads[label] as Head;
    const score = isPossible(label, observation) ? Math.round(scoreWith(head, observation.features) * 1e4) / 1e4 : 0;
    result.scores[label] = score;
    if (score >= head.threshold) result.flags.push({ label, score, ...explain(observation) });
  }
  return result;
}

export function thresholdsOf({ heads }: Model): Record<string, number> {
  return Object.fromEntries(Object.entries(heads).map(([label, { threshold }]) => [label, threshold]));
}

/** `onScored` lets tuning keep what was seen in each turn, from the same pass. Turns before `start` are left unread. */
export async function classifyWith(
  { networks, heads }: Model,
  conversation: ClassifierInput,
  onScored?: (observation: Observation, result: ScoredTurn) => void,
  start?: Start,
): Promise<TurnResult[]> {
  const results = conversation.turns.map(unread);
  let breathed = performance.now();
  for await (const observation of observe(conversation, networks, start)) {
    if (performance.now() - breathed > MS_BETWEEN_BREATHS) {
      await breathe();
      breathed = performance.now();
    }
    const result = scoreTurn(observation, heads);
    results[observation.scene.message.turn] = result;
    onScored?.(observation, result);
  }
  return results;
}

/**
 * The classifier that needs no key and no network. A flag exists exactly where a score reaches its threshold, and a
 * score rests only on the turn and on what came before it. Where the encoder's runtime cannot load, this is the fast
 * classifier, and its id says so.
 */
export async function createBuiltinClassifier(options: { fast?: boolean } = {}): Promise<Classifier> {
  return classifierOf(await loadModel(options.fast ?? false));
}

export function classifierOf(model: Model): Classifier {
  return {
    id: model.hasEncoder ? "builtin" : "builtin-fast",
    version: model.version,
    thresholds: thresholdsOf(model),
    prepare: async () => ({}),
    classify: (conversation) => classifyWith(model, conversation),
  };
}
