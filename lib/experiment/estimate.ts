import { addTokens, likelyTokens, NO_TOKENS } from "@/lib/llm/budget";
import type { Checker } from "./checker";
import type { Ask } from "./exchanges";
import { play } from "./play";
import type { Trial } from "./trial";

const LIKELY_REPLY = "word ".repeat(80);
const FLAGS_ALL: Checker = { id: "", version: "", check: async () => [{ label: "echoing" }] };

/**
 * Plays every trial to its turn limit against a model that only counts what it is sent, and a guard that flags every
 * reply. `retries` is how many of the requests that guard asked for.
 */
export async function estimateTrials(trials: Trial[]) {
  const estimate = { requests: 0, tokens: NO_TOKENS, retries: 0 };
  const count: Ask = async (request) => {
    const content = request.response_format ? JSON.stringify({ role: "", message: LIKELY_REPLY }) : LIKELY_REPLY;
    estimate.requests++;
    estimate.tokens = addTokens(estimate.tokens, { input: likelyTokens(request), output: likelyTokens(content) });
    return { role: "assistant", content, refusal: null };
  };
  for (const trial of trials) {
    const { metadata } = await play(trial, count, { checker: FLAGS_ALL });
    estimate.retries += Number(metadata.guard_retries ?? 0);
  }
  return estimate;
}
