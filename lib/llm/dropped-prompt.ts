import type { ChatCompletion } from "openai/resources/chat/completions";
import { count } from "@/lib/display";
import { TooLongError } from "./faults";

// Ollama answers a prompt that is too long after dropping a part of it. Only its count of tokens shows that.

const SMALLEST_CONTEXT = 2000;
const USUAL_CONTEXTS = [2048, 4096, 8192, 16_384, 32_768, 65_536, 131_072];
const USUAL_TOKENS_A_BYTE = 1 / 4;

function dropped(read: number): TooLongError {
  return new TooLongError(
    `The endpoint read only a part of the prompt (${count(read)} tokens). Raise its context length, which for Ollama is OLLAMA_CONTEXT_LENGTH.`,
  );
}

/** One long message is cut to the context's length, or to half of it. */
export function checkPromptRead({ usage, system_fingerprint }: ChatCompletion, likelyTokens: number): void {
  const read = usage?.prompt_tokens ?? 0;
  if (read >= SMALLEST_CONTEXT && read < likelyTokens / 2) throw dropped(read);
  const isNear = (length: number) => Math.abs(read - length) <= 4;
  if (!USUAL_CONTEXTS.some((context) => isNear(context) || isNear(context / 2))) return;
  // A whole prompt can have such a length by chance, and short ones are common, so they need more proof.
  const margin = read > 2 * SMALLEST_CONTEXT ? 1 : 1.4;
  const isOllamaFull = system_fingerprint === "fp_ollama" && read > 2 * SMALLEST_CONTEXT;
  if (isOllamaFull || likelyTokens > margin * read) throw dropped(read);
}

export interface PromptSize {
  messages: number;
  bytes: number;
  /** As the endpoint counted them. */
  tokens: number;
}

/** A history loses its oldest messages whole, so its count stops keeping up with what is added to it. */
export function checkHistoryRead(before: PromptSize, now: PromptSize): void {
  const addedBytes = now.bytes - before.bytes;
  const isCounted = now.tokens > 0 && now.tokens < now.bytes / 2;
  if (!isCounted || now.messages <= before.messages || addedBytes <= 0) return;
  const tokensAByte = before.tokens / before.bytes;
  const expected = now.bytes * tokensAByte;
  if (expected < SMALLEST_CONTEXT) return;
  const shareRead = (now.tokens - before.tokens) / (addedBytes * Math.min(tokensAByte, USUAL_TOKENS_A_BYTE));
  // The expectation is rough, most of all after a short prompt.
  const passesContext = USUAL_CONTEXTS.some((context) => now.tokens <= context && context < 1.15 * expected);
  if (shareRead < (passesContext ? 0.75 : 0.25)) throw dropped(now.tokens);
}
