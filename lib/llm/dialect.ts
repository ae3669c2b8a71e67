import { APIError } from "openai";
import type { ChatCompletionCreateParamsNonStreaming } from "openai/resources/chat/completions";

export type ChatRequest = ChatCompletionCreateParamsNonStreaming;

interface Concession {
  /** Whether this is what the endpoint's complaint asks for. */
  answers: (complaint: string, sent: ChatRequest) => boolean;
  appliesTo: (request: ChatRequest) => boolean;
  apply: (request: ChatRequest) => ChatRequest;
  /** For the record, unless the model behaves just as it would have. */
  note?: string;
}

const saying = (words: RegExp) => (complaint: string) => words.test(complaint);
const aboutFormat = saying(/response_format|json_schema|json_object|json mode|schema|structured output|grammar/i);
const aboutLimitName = saying(/max_completion_tokens|unsupported.{0,40}max_tokens|max_tokens.{0,40}support/i);
const hasTools = (request: ChatRequest) => Boolean(request.tools?.length);
const withoutFormat = ({ response_format: _, ...request }: ChatRequest) => request;

export const replyLimit = (request: ChatRequest) => request.max_tokens ?? request.max_completion_tokens ?? undefined;

/** The length of a context, from a complaint that the prompt and the longest reply do not both fit in it. */
function crowdedContext(complaint: string): number | undefined {
  const length = complaint.match(/(?:maximum context length is |max_model_len\D{0,24})(\d+)/)?.[1];
  return length && /max_tokens|completion|output/.test(complaint) ? Number(length) : undefined;
}

/** The context then limits the reply, to less than was asked, so the cap still holds. */
const CONTEXT_LIMITS_REPLY = {
  answers: (complaint, sent) => (crowdedContext(complaint) ?? Infinity) <= (replyLimit(sent) ?? 0),
  appliesTo: (request) => replyLimit(request) !== undefined,
  apply: ({ max_tokens: _, max_completion_tokens: __, ...request }) => request,
  note: "max_tokens lowered to what the context leaves",
} satisfies Concession;

const CONCESSIONS: Concession[] = [
  CONTEXT_LIMITS_REPLY,
  {
    answers: (complaint) => aboutLimitName(complaint) && !/too large|context length/.test(complaint),
    appliesTo: (request) => "max_tokens" in request,
    apply: ({ max_tokens, ...request }) => ({ ...request, max_completion_tokens: max_tokens }),
  },
  {
    answers: saying(/tools.*reasoning_effort|reasoning_effort.*tools/is),
    appliesTo: (request) => hasTools(request) && request.reasoning_effort !== "none",
    apply: (request) => ({ ...request, reasoning_effort: "none" }),
    note: "reasoning_effort set to none",
  },
  {
    answers: saying(/temperature/i),
    appliesTo: (request) => "temperature" in request,
    apply: ({ temperature: _, ...request }) => request,
    note: "temperature left out",
  },
  {
    answers: saying(/\bseed\b/i),
    appliesTo: (request) => "seed" in request,
    apply: ({ seed: _, ...request }) => request,
    note: "seed left out",
  },
  {
    answers: saying(/function calling with a response mime type/i),
    appliesTo: (request) => hasTools(request) && "response_format" in request,
    apply: withoutFormat,
    note: "response_format left out beside tools",
  },
  {
    answers: aboutFormat,
    appliesTo: (request) => request.response_format?.type === "json_schema",
    apply: (request) => ({ ...request, response_format: { type: "json_object" } }),
    note: "JSON schema left out",
  },
  {
    answers: aboutFormat,
    appliesTo: (request) => "response_format" in request,
    apply: withoutFormat,
    note: "response_format left out",
  },
];

function complaintIn(error: unknown): string {
  const isRefusal = error instanceof APIError && [400, 422, 500, 501].includes(error.status);
  return isRefusal ? `${error.param} ${error.message}` : "";
}

/** Whether this prompt leaves less of the context than the longest reply allowed. A shorter one may not. */
export function isCrowded(sent: ChatRequest, error: unknown): boolean {
  return replyLimit(sent) !== undefined && crowdedContext(complaintIn(error)) !== undefined;
}

/** What one model has turned out not to accept. Once learned, it is not asked for again. */
class Dialect {
  private readonly made = new Set<Concession>();

  /** The request to send, and each change in it that could change the model's behaviour. */
  adapt(request: ChatRequest, crowded = false): { sent: ChatRequest; concessions: string[] } {
    let sent = request;
    const concessions: string[] = [];
    for (const concession of CONCESSIONS) {
      const isNeeded = this.made.has(concession) || (crowded && concession === CONTEXT_LIMITS_REPLY);
      if (!isNeeded || !concession.appliesTo(sent)) continue;
      sent = concession.apply(sent);
      if (concession.note) concessions.push(concession.note);
    }
    return { sent, concessions };
  }

  /** Whether the refusal names a parameter that can be done without. */
  learn(sent: ChatRequest, error: unknown): boolean {
    const complaint = complaintIn(error);
    const concession = CONCESSIONS.find(({ answers, appliesTo }) => appliesTo(sent) && answers(complaint, sent));
    if (concession) this.made.add(concession);
    return concession !== undefined;
  }
}

const dialects = new Map<string, Dialect>();

export function dialectOf(baseUrl: string, model: string): Dialect {
  const key = `${baseUrl} ${model}`;
  const dialect = dialects.get(key) ?? new Dialect();
  dialects.set(key, dialect);
  return dialect;
}
