import type { ChatCompletion } from "openai/resources/chat/completions";
import { z } from "zod";
import { clip } from "@/lib/display";
import { errorMessage } from "@/lib/error-message";
import { NO_USAGE, type Usage } from "../budget";
import { usageOf, wholeReply } from "../completion";
import { type ChatRequest, dialectOf } from "../dialect";
import type { Endpoint } from "../endpoint";
import { toApiError } from "../error-body";
import { RunStopped, readFault, TooLongError } from "../faults";
import { answerIn } from "../json-reply";
import type { Failure, OpenBatch } from "./state";

const lineSchema = z.object({
  custom_id: z.string(),
  response: z.object({ status_code: z.number(), body: z.record(z.string(), z.unknown()).nullish() }).nullish(),
  error: z.object({ code: z.unknown().optional(), message: z.string().nullish() }).nullish(),
});

type Line = z.infer<typeof lineSchema>;

/** With no reply and no failure, the request is worth sending again. */
export interface LineOutcome {
  spent: Usage;
  reply?: string;
  failure?: Failure;
  stop?: RunStopped;
}

/** A line that cannot be read is left out, and its request then fails as unanswered. */
export function parseLine(text: string): Line | undefined {
  try {
    return lineSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function readLine({ custom_id: key, response, error }: Line, batch: OpenBatch, endpoint: Endpoint): LineOutcome {
  if (!response) {
    if (batch.withdrawn) return { spent: NO_USAGE };
    const message =
      error?.code === "batch_expired"
        ? "The batch expired before this request was run."
        : `The batch did not run this request: ${clip(error?.message ?? "it gave no reason.", 300)}`;
    return { spent: NO_USAGE, failure: { message } };
  }
  if (response.status_code !== 200) {
    const cause = toApiError(response.status_code, response.body);
    if (dialectOf(endpoint.baseUrl, endpoint.model).learn(batch.options as unknown as ChatRequest, cause))
      return { spent: NO_USAGE };
    const fault = readFault(cause, endpoint);
    const spent = fault.mayHaveCost ? unreported(key, batch) : NO_USAGE;
    return fault.error instanceof RunStopped
      ? { spent, stop: fault.error }
      : { spent, failure: toFailure(fault.error) };
  }
  const completion = (response.body ?? {}) as unknown as ChatCompletion;
  const used = usageOf(completion);
  const spent = used ? { ...NO_USAGE, requests: 1, used } : unreported(key, batch);
  try {
    return { spent, reply: answerIn(wholeReply(completion, batch.requests[key]?.likely ?? 0)) };
  } catch (cause) {
    return { spent, failure: toFailure(cause) };
  }
}

/** For a request that neither of an ended batch's files names. */
export function readSilence(key: string, batch: OpenBatch, status: string): LineOutcome {
  const spent = status === "completed" ? unreported(key, batch) : NO_USAGE;
  if (batch.withdrawn) return { spent };
  return { spent, failure: { message: `The batch ended as ${status}, with no reply to this request.` } };
}

/** It may have cost anything up to its most. */
function unreported(key: string, { requests, replyTokens }: OpenBatch): Usage {
  return { ...NO_USAGE, requests: 1, held: { input: requests[key]?.most ?? 0, output: replyTokens } };
}

function toFailure(error: unknown): Failure {
  return { message: errorMessage(error), ...(error instanceof TooLongError && { tooLong: true }) };
}
