import type { ChatCompletion, ChatCompletionMessage } from "openai/resources/chat/completions";
import { clip } from "@/lib/display";
import type { Tokens } from "./budget";
import { TooLongError } from "./faults";

const SMALLEST_CONTEXT = 2000;
/** What endpoints call a reply that the model itself ended. */
const PROPER_STOP = /^(stop|stop_sequence|eos|eos_token|end|end_turn)$/i;

/** A reply that is refused, filtered or cut off is an error. So is one to much less than the prompt's likely length. */
export function wholeReply({ choices, usage }: ChatCompletion, likelyPromptTokens: number): ChatCompletionMessage {
  const read = usage?.prompt_tokens ?? 0;
  if (read >= SMALLEST_CONTEXT && read < likelyPromptTokens / 2)
    throw new TooLongError("The endpoint read only a part of the prompt. Raise its context length.");
  const [choice] = choices ?? [];
  if (!choice?.message) throw new Error("The endpoint's answer holds no reply.");
  if (choice.message.refusal) throw new Error(`The model refused: ${clip(choice.message.refusal, 300)}`);
  if (choice.finish_reason === "content_filter") throw new Error("The endpoint's content filter withheld the reply.");
  if (choice.finish_reason === "length") throw new Error("The reply was cut off. Raise TURNWISE_REPLY_TOKENS.");
  const ending = choice.finish_reason ?? "stop";
  const endsInCall = /^(tool_calls|tool_use)$/.test(ending) && choice.message.tool_calls?.length;
  if (!PROPER_STOP.test(ending) && !endsInCall)
    throw new Error(`The reply did not finish: it ended with "${clip(String(ending), 60)}".`);
  return choice.message;
}

/** Thinking is billed as output. OpenAI counts it in `completion_tokens`, but Gemini and xAI only in the total. */
export function usageOf({ usage }: ChatCompletion): Tokens | undefined {
  if (!usage?.prompt_tokens) return undefined;
  const input = usage.prompt_tokens;
  const written = usage.completion_tokens ?? 0;
  const thought = usage.completion_tokens_details?.reasoning_tokens ?? 0;
  const itemised = thought > written ? thought + written : written;
  const output = Math.max(itemised, (usage.total_tokens ?? 0) - input);
  return output > 0 || usage.completion_tokens === 0 ? { input, output } : undefined;
}
