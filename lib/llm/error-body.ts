import OpenAI, { APIError, type ClientOptions } from "openai";
import { z } from "zod";
import { OPENAI_URL } from "./endpoint";

const fields = z.record(z.string(), z.unknown());
const fieldsOf = (value: unknown) => fields.safeParse(value).data ?? {};
const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/**
 * The SDK reads only OpenAI's `{error: {message}}`. Gemini puts that in a list, vLLM may leave `error` out, others
 * make it a string, and OpenRouter keeps the cause in `metadata.raw`.
 */
export function toApiError(status: number, body: unknown, headers = new Headers()): APIError {
  const first: unknown = Array.isArray(body) ? body[0] : body;
  const inner = fieldsOf(first).error ?? first;
  const error = fieldsOf(inner);
  const { raw, reasons } = fieldsOf(error.metadata);
  const message = [error.message ?? error.detail ?? inner, raw, reasons].filter(Boolean).map(asText).join(": ");
  return APIError.generate(status, { error: { ...error, message: message || "with no reason." } }, undefined, headers);
}

/** A gateway that has already sent 200 gives the real status in the body. */
export function errorInReply(body: unknown): APIError | undefined {
  const { error } = fieldsOf(Array.isArray(body) ? body[0] : body);
  if (!error) return undefined;
  const code = Number(fieldsOf(error).code);
  return toApiError(code >= 400 && code < 600 ? code : 200, body);
}

/** The SDK, made to keep what any provider says in an error. */
export class CompatibleApi extends OpenAI {
  /** The SDK adds headers from the environment. They were meant for the environment's address, and may hold a key. */
  constructor(options: ClientOptions) {
    const bare = (url?: string | null) => url?.replace(/\/+$/, "");
    const isElsewhere = bare(options.baseURL) !== bare(process.env.OPENAI_BASE_URL || OPENAI_URL);
    super(isElsewhere ? { ...options, organization: null, project: null, adminAPIKey: null } : options);
    if (isElsewhere) this._options.defaultHeaders = options.defaultHeaders;
  }

  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    return toApiError(status, body ?? text, headers);
  }
}
