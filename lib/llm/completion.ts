import type { ChatCompletion, ChatCompletionMessage } from "openai/resources/chat/completions";
import { z } from "zod";
import { clip } from "@/lib/display";
import type { Tokens } from "./budget";
import { checkPromptRead } from "./dropped-prompt";
import { errorInReply } from "./error-body";
import { TooLongError } from "./faults";

/** The ways in which providers say that the model itself ended its reply. */
const FINISHED = /^(stop|stop_sequence|end|end_turn|eos|eos_token|complete)$/i;
const CALLED_TOOL = /^(tool_calls?|tool_use)$/i;

const partsSchema = z.array(
  z.union([
    z.string().transform((text) => ({ type: "text", text, refusal: undefined })),
    z.object({ type: z.string().default("text"), text: z.string().nullish(), refusal: z.string().nullish() }),
  ]),
);

/** A reply that is refused, filtered or cut off is an error. So is one to only a part of the prompt. */
export function wholeReply(
  completion: ChatCompletion,
  likelyPromptTokens: number,
  isLimitedByContext = false,
): ChatCompletionMessage {
  checkPromptRead(completion, likelyPromptTokens);
  const [choice] = completion.choices ?? [];
  const failure = errorInReply(completion) ?? errorInReply(choice);
  if (failure) throw new Error(`The reply was cut off by an error: ${clip(failure.message, 300)}`);
  if (!choice?.message) throw new Error("The endpoint's answer holds no reply.");
  const message = withPlainContent(choice.message);
  if (message.refusal) throw new Error(`The model refused: ${clip(message.refusal, 300)}`);
  const reason = String(choice.finish_reason || "stop");
  if (FINISHED.test(reason) || (CALLED_TOOL.test(reason) && message.tool_calls?.length)) return message;
  if (/^content_filter/.test(reason)) throw new Error("The endpoint's content filter withheld the reply.");
  if (reason !== "length") throw new Error(`The reply did not finish: it ended with "${clip(reason, 60)}".`);
  if (isLimitedByContext)
    throw new TooLongError("The reply was cut off by a full context. Raise the endpoint's context length.");
  throw new Error("The reply was cut off. Raise TURNWISE_REPLY_TOKENS.");
}

/** Content may be a list of parts. Only those of text are the reply; others hold the model's thinking. */
function withPlainContent(message: ChatCompletionMessage): ChatCompletionMessage {
  if (typeof (message.content ?? "") === "string") return message;
  const parts = partsSchema.safeParse([message.content].flat()).data;
  if (!parts) throw new Error("The reply's content is neither text nor a list of parts.");
  const texts = parts.filter(({ type }) => type === "text" || type === "output_text").map(({ text }) => text);
  const refusal = message.refusal ?? parts.find((part) => part.refusal)?.refusal ?? null;
  return { ...message, content: texts.join(""), refusal };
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
