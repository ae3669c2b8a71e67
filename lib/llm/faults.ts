import { inspect } from "node:util";
import { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import { clip } from "@/lib/display";
import { errorMessage } from "@/lib/error-message";
import type { Shortfall } from "./budget";
import { describeShortfall } from "./cap-words";
import type { Endpoint } from "./endpoint";
import { askedWaitMs, RATE_LIMIT_RETRIES } from "./waiting";

/** No further request can succeed until someone acts, so the whole run stops. */
export class RunStopped extends Error {
  override name = "RunStopped";
}

/** The caller wants no more requests for now. Nothing is wrong with the run. */
export class Interrupted extends RunStopped {}

export class CapReached extends RunStopped {
  constructor(readonly shortfall: Shortfall) {
    super(describeShortfall(shortfall));
  }
}

export class TooLongError extends Error {}

/** Not a failure: the request waits for a batch, and can be asked again once that has ended. */
export class Deferred extends Error {}

/** The endpoint's moderation turned one input away. That says nothing about the next. */
export class InputRefused extends Error {}

const TOO_LONG =
  /context[_ ](length|size|window)|maximum (context|model length|number of tokens)|too many tokens|prompt is too long|request too large/i;
/** One request that is more than a minute's allowance, so that no wait would help. */
const TOO_LARGE = /request too large/i;
const NO_CREDIT = /insufficient_quota|billing_|credit_balance/i;
const NONE_TODAY = /PerDay|per-day|limit: 0\b/;
const BAD_KEY = /API key (not valid|expired)|valid API key/i;
const MODERATED = /moderation|flagged|guardrail|content_policy|refusal|request blocked/i;

export interface Fault {
  error: Error;
  /** How many times it is worth sending again. */
  retries: number;
  retryAfterMs?: number;
  /** Whether the endpoint may have done the work, and so may bill it. */
  mayHaveCost: boolean;
}

const final = (error: Error, mayHaveCost = false): Fault => ({ error, retries: 0, mayHaveCost });

export function readFault(cause: unknown, { baseUrl, apiKey, model }: Endpoint): Fault {
  const host = new URL(baseUrl).host;
  // Some endpoints quote the key back.
  const said = clip(apiKey ? errorMessage(cause).replaceAll(apiKey, "[key]") : errorMessage(cause), 400);
  if (cause instanceof APIConnectionTimeoutError) return final(new Error("The model timed out."), true);
  if (cause instanceof APIConnectionError) {
    const neverSent = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|bad port/.test(inspect(cause, { depth: 4 }));
    const error = neverSent
      ? new RunStopped(`Cannot reach ${host}. Check the endpoint's address.`)
      : new Error(`The connection to ${host} broke.`);
    return { error, retries: 2, mayHaveCost: !neverSent };
  }
  if (!(cause instanceof APIError)) return final(new Error(`The endpoint's answer could not be read: ${said}`), true);

  return readRefusal(cause, said, { baseUrl, model });
}

function readRefusal(cause: APIError, said: string, { baseUrl, model }: Endpoint): Fault {
  const host = new URL(baseUrl).host;
  const { status = 0, code, type, message } = cause;
  const details = `${code} ${type} ${message}`;
  const body = JSON.stringify(cause.error ?? "");
  const retryAfterMs = askedWaitMs(cause);
  const answered = new Error(`${host} answered ${said}`);

  if (isWrongAddress(status, details)) return final(wrongAddress(baseUrl));
  if (status === 403 && MODERATED.test(body)) return final(new InputRefused(`${host} refused this input: ${said}`));
  if (status === 401 || (status === 400 && BAD_KEY.test(details)))
    return final(new RunStopped(`${host} refused the API key (${status}).${doubtAboutAddress(baseUrl)}`));
  if (status === 429 && NONE_TODAY.test(body))
    return final(new RunStopped(`The quota at ${host} is spent for today, or leaves out ${model}: ${said}`));
  // Gemini words a limit for one minute just as OpenAI words an empty account.
  const willPass = retryAfterMs !== undefined || body.includes("RESOURCE_EXHAUSTED");
  if (NO_CREDIT.test(details) || (!willPass && (status === 402 || /current quota/i.test(details))))
    return final(new RunStopped(`The quota at ${host} is spent: ${said}`));
  if (status === 403 || status === 404)
    return final(new RunStopped(`${host} does not offer ${model} to this key: ${said}`));
  const isRateLimit = status === 429 || status === 402;
  if (status === 413 || (isRateLimit ? TOO_LARGE : TOO_LONG).test(details))
    return final(new TooLongError(`It is too long for the model: ${said}`));
  if (isRateLimit) return { error: answered, retries: RATE_LIMIT_RETRIES, retryAfterMs, mayHaveCost: false };
  const retries = status >= 500 || status === 408 ? 3 : 0;
  return { error: answered, retries, retryAfterMs, mayHaveCost: status === 504 };
}

function isWrongAddress(status: number, details: string): boolean {
  if (status === 405 || /unexpected endpoint/i.test(details)) return true;
  const isPage = /<html|<!doctype/i.test(details);
  if (status === 200) return isPage;
  return status === 404 && (isPage || !/model|deployment|no endpoints/i.test(details));
}

function hasVersion(baseUrl: string): boolean {
  return /\/v\d/.test(new URL(baseUrl).pathname);
}

/** A gateway may answer 401 to any path that it does not know. */
function doubtAboutAddress(baseUrl: string): string {
  return hasVersion(baseUrl) ? "" : " If the key is right, the address may lack /v1.";
}

function wrongAddress(baseUrl: string): RunStopped {
  const base = baseUrl.replace(/\/+$/, "");
  const advice = hasVersion(base)
    ? "Check the endpoint's address, which should stop before /chat/completions."
    : `The address probably lacks /v1, as in ${base}/v1.`;
  return new RunStopped(`There is no Chat Completions API at ${base}. ${advice}`);
}
