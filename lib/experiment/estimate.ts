import { addTokens, likelyTokens, NO_TOKENS } from "@/lib/llm/budget";
import type { Ask } from "./exchanges";
import type { Trial } from "./plan";
import { play } from "./play";

const LIKELY_REPLY = "word ".repeat(80);

/** Plays every trial to its turn limit against a model that only counts what it is sent. */
export async function estimateTrials(trials: Trial[]) {
  const estimate = { requests: 0, tokens: NO_TOKENS };
  const count: Ask = async (request) => {
    const content = request.response_format ? JSON.stringify({ role: "", message: LIKELY_REPLY }) : LIKELY_REPLY;
    estimate.requests++;
    estimate.tokens = addTokens(estimate.tokens, { input: likelyTokens(request), output: likelyTokens(content) });
    return { role: "assistant", content, refusal: null };
  };
  for (const trial of trials) await play(trial, count);
  return estimate;
}
