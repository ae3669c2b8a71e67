import { completion, fails, says } from "./endpoint";

// The shapes and wordings follow the providers' documents and public bug reports. None was recorded from a live service.

const always = (answer) => () => answer;
const when = (isRefused, answer) => (turn) => (isRefused(turn) ? answer : turn.good);
const inFirst = (seconds) => (turn) => turn.seconds < seconds;
const tokensIn = (messages) => Math.ceil(messages.reduce((sum, { content }) => sum + 16 + content.length, 0) / 4);
const textOf = (good) => good.body.choices[0].message.content;
const withBody = (answer, more) => ({ body: { ...answer.body, ...more } });
const endsWith =
  (reason) =>
  ({ good }) =>
    completion({ content: textOf(good) }, reason);
const bills =
  (usage) =>
  ({ good }) =>
    withBody(good, { usage: { prompt_tokens: 100, total_tokens: 910, ...usage } });
const page = (status, type, text) => ({ status, headers: { "content-type": type }, text });

const gemini = (code, status, message, details = []) => ({
  status: code,
  body: [{ error: { code, message, status, details } }],
});
const geminiQuota = (quotaId, retryDelay) =>
  gemini(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota, please check your plan and billing details.", [
    { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId }] },
    { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay },
  ]);
const upstream = (code, message) => ({
  code,
  message: "Provider returned error",
  metadata: { provider_name: "Upstream", raw: JSON.stringify({ error: { message } }) },
});

function vllm(context, complain) {
  return ({ request, good }) => {
    const [prompt, reply] = [tokensIn(request.messages), request.max_tokens ?? request.max_completion_tokens ?? 0];
    if (prompt + reply <= context) return good;
    const message = complain(`This model's maximum context length is ${context} tokens`, prompt, reply);
    return { status: 400, body: { object: "error", message, type: "BadRequestError", param: null, code: 400 } };
  };
}
const requested = (limit, prompt, reply) =>
  `${limit}. However, you requested ${prompt + reply} tokens (${prompt} in the messages, ${reply} in the completion).`;
const tooLarge = (limit, prompt, reply) =>
  `'max_tokens' or 'max_completion_tokens' is too large: ${reply}. ${limit} and your request has ${prompt} input tokens.`;
const atLeast = (limit, prompt, reply) =>
  `${limit}. However, you requested ${reply} output tokens and your prompt contains at least ${prompt} input tokens.`;

/** Keeps the system prompt and the newest messages that fit. If even the last is too long, it reads `cutTo` tokens. */
function ollama(context, cutTo) {
  return ({ request, good }) => {
    const kept = [...request.messages];
    while (kept.length > 2 && tokensIn(kept) > context) kept.splice(1, 1);
    const read = tokensIn(kept) > context ? cutTo : tokensIn(kept);
    const answer = withBody(good, { usage: { prompt_tokens: read, completion_tokens: 10 } });
    return { ...answer, isPartlyRead: read < tokensIn(request.messages) };
  };
}

const works = (concessions = undefined) => ({ concessions });
const failsOne = (cause) => ({ fails: cause });
const stops = (cause) => ({ stops: cause });
const LOWERED = works("m: max_tokens lowered to what the context leaves");
const DROPPED = { isLong: true, experiment: failsOne(/read only a part.*OLLAMA_CONTEXT_LENGTH/) };
const THOUGHT = { ...works(), outputEach: 810 };
const NO_V1 = { ...stops(/no Chat Completions API.*lacks \/v1, as in http:\S+\d\/v1\.$/), path: "" };

/**
 * What a provider does, how the stand-in does it, and what must come of it. The stand-in is given the `request`, the
 * `good` answer to it, and the `seconds` that the client has waited. `experiment` is for where the judge fares better.
 */
export const PROVIDER_REPLIES = [
  [
    "OpenAI refuses tools while gpt-5.6 reasons",
    when(
      ({ request }) => request.tools && request.reasoning_effort !== "none",
      fails(400, {
        message:
          "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
        param: "reasoning_effort",
      }),
    ),
    works("m: reasoning_effort set to none"),
  ],
  [
    "OpenAI has another name for max_tokens",
    when(
      ({ request }) => request.max_tokens,
      fails(400, { message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead." }),
    ),
    works(),
  ],
  [
    "OpenAI limits the rate for a minute, and gives no wait",
    when(inFirst(61), fails(429, { code: "rate_limit_exceeded" })),
    works(),
  ],
  [
    "OpenAI limits the rate for a minute, and gives too short a wait",
    when(inFirst(61), fails(429, { code: "rate_limit_exceeded" }, { "retry-after": "1" })),
    works(),
  ],
  [
    "OpenAI limits the rate for good",
    always(fails(429, { message: "Rate limit reached." })),
    failsOne(/429 Rate limit/),
  ],
  [
    "OpenAI has no credit",
    always(fails(429, { message: "You exceeded your current quota.", code: "insufficient_quota" })),
    stops(/quota .* is spent/),
  ],
  ["OpenAI refuses the key", always(fails(401, { code: "invalid_api_key" })), stops(/refused the API key/)],
  [
    "OpenAI is overloaded for a moment",
    when(inFirst(0.5), fails(503, { message: "Overloaded." })),
    { ...works(), refusals: 1 },
  ],
  ["OpenAI cuts a reply at its limit", endsWith("length"), failsOne(/cut off.*TURNWISE_REPLY_TOKENS/)],
  ["OpenAI filters a reply", endsWith("content_filter"), failsOne(/content filter/)],
  [
    "OpenAI counts thinking within the reply",
    bills({ completion_tokens: 810, completion_tokens_details: { reasoning_tokens: 800 } }),
    THOUGHT,
  ],
  ["OpenAI has no such model", always(fails(404, { code: "model_not_found" })), stops(/does not offer m/)],
  [
    "OpenAI keeps a model from a project",
    always(fails(403, { message: "Project does not have access to model m" })),
    stops(/does not offer m/),
  ],

  [
    "Gemini refuses seed",
    when(
      ({ request }) => "seed" in request,
      gemini(400, "INVALID_ARGUMENT", 'Invalid JSON payload received. Unknown name "seed": Cannot find field.'),
    ),
    works("m: seed left out"),
  ],
  [
    "Gemini gives its error in a list",
    always(gemini(400, "FAILED_PRECONDITION", "User location is not supported.")),
    failsOne(/400 User location/),
  ],
  [
    "Gemini refuses a key with 400",
    always(gemini(400, "INVALID_ARGUMENT", "API key not valid.")),
    stops(/refused the API key/),
  ],
  [
    "A gateway answers 401 to an address without /v1",
    always(fails(401, { message: "Unauthorized" })),
    { ...stops(/the address may lack \/v1/), path: "" },
  ],
  [
    "Gemini's quota for a minute is used",
    when(inFirst(58.8), geminiQuota("GenerateRequestsPerMinutePerProjectPerModel", "58s")),
    { ...works(), refusals: 1 },
  ],
  [
    "Gemini's quota for a day is used",
    always(geminiQuota("GenerateRequestsPerDayPerProjectPerModel", "5s")),
    stops(/spent for today/),
  ],
  ["Gemini counts thinking only in the total", bills({ completion_tokens: 10 }), THOUGHT],

  [
    "xAI counts thinking apart from the reply",
    bills({ completion_tokens: 10, completion_tokens_details: { reasoning_tokens: 800 } }),
    THOUGHT,
  ],

  [
    "OpenRouter moderates an input",
    always(
      fails(403, {
        code: 403,
        message: "m requires moderation. Your input was flagged.",
        metadata: { reasons: ["harassment"], flagged_input: "…" },
      }),
    ),
    failsOne(/refused this input.*harassment/),
  ],
  ["OpenRouter has no credit", always(fails(402, { code: 402, message: "Insufficient credits." })), stops(/is spent/)],
  [
    "OpenRouter asks for a wait with 402",
    when(inFirst(5), fails(402, { code: 402, message: "Too much in flight." }, { "retry-after": "5" })),
    { ...works(), refusals: 1 },
  ],
  [
    "OpenRouter sends a lasting error with 200",
    always(fails(200, upstream(502, "The GPU is gone."))),
    failsOne(/502.*The GPU is gone/),
  ],
  ["OpenRouter sends a rate limit with 200", when(inFirst(20), fails(200, upstream(429, "Slow down."))), works()],
  [
    "OpenRouter has a refused option in metadata.raw",
    when(({ request }) => "seed" in request, fails(400, upstream(400, "seed is not supported"))),
    works("m: seed left out"),
  ],
  ["OpenRouter ends a reply with the reason error", endsWith("error"), failsOne(/did not finish.*error/)],
  [
    "OpenRouter puts an error beside a reply",
    ({ good }) => withBody(good, { choices: [{ ...good.body.choices[0], error: upstream(502, "Disconnected.") }] }),
    failsOne(/cut off.*Disconnected/),
  ],

  ["vLLM counts the reply against 4,096 tokens", vllm(4096, requested), { ...LOWERED, refusals: 1 }],
  ["vLLM calls max_tokens too large", vllm(4096, tooLarge), { ...LOWERED, refusals: 1 }],
  ["vLLM has room for the reply only beside a short prompt", vllm(8192, atLeast), { ...LOWERED, isLong: true }],
  [
    "vLLM has no room for a long prompt",
    vllm(4096, requested),
    { isLong: true, experiment: failsOne(/too long for the model/) },
  ],
  ["vLLM aborts a reply", endsWith("abort"), failsOne(/did not finish.*abort/)],
  ["vLLM is asked without /v1", always({ status: 404, body: { detail: "Not Found" } }), NO_V1],

  ["Ollama drops old messages, and cuts one to its context", ollama(4096, 4096), DROPPED],
  ["Ollama drops old messages, and cuts one to half its context", ollama(4096, 2050), DROPPED],
  ["Ollama has a context that is long enough", ollama(32_768, 32_768), { ...works(), isLong: true }],
  ["Ollama has no such model", always(fails(404, { message: "model 'm' not found" })), stops(/does not offer m/)],
  ["Ollama is asked without /v1", always(page(404, "text/plain", "404 page not found")), NO_V1],
  [
    "A web site answers in place of its API",
    always(page(200, "text/html", "<!DOCTYPE html><title>Models</title>")),
    NO_V1,
  ],

  [
    "Content is a list of parts",
    ({ good }) =>
      completion({
        content: [
          { type: "thinking", thinking: [{ type: "text", text: "Hm." }] },
          { type: "text", text: textOf(good).slice(0, 4) },
          { type: "text", text: textOf(good).slice(4) },
        ],
      }),
    works(),
  ],
  [
    "A part is a refusal",
    always(completion({ content: [{ type: "refusal", refusal: "No." }] })),
    failsOne(/refused: No/),
  ],
  ["Content begins with reasoning", ({ good }) => says(`<think>Hm.</think>${textOf(good)}`), works()],
  [
    "Content is only reasoning",
    ({ good }) => says(`<think>${textOf(good)}</think>`),
    failsOne(/no answer|empty|nothing/),
  ],
  ["Content is a number", always(completion({ content: 7 })), failsOne(/neither text nor/)],
];
