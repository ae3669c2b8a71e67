import { APIConnectionTimeoutError } from "openai";
import type { ChatCompletion, ChatCompletionMessage } from "openai/resources/chat/completions";
import pLimit, { type LimitFunction } from "p-limit";
import type { Ledger, Tokens } from "./budget";
import { hold, likelyTokens, mostTokens, NO_TOKENS, settle } from "./budget";
import { usageOf, wholeReply } from "./completion";
import type { ChatRequest } from "./dialect";
import { dialectOf, isCrowded, replyLimit } from "./dialect";
import type { Endpoint } from "./endpoint";
import { modelLimit } from "./endpoint";
import { CompatibleApi, errorInReply, toApiError } from "./error-body";
import { CapReached, type Fault, Interrupted, RunStopped, readFault } from "./faults";
import { FailureStreak } from "./streak";
import { backoffMs, type Clock, REAL_CLOCK } from "./waiting";

const WAIT_STEP_MS = 1000;
const LONGEST_WAIT_MS = 300_000;

const QUEUES = new WeakMap<object, LimitFunction>();

/** Otherwise a request could find the room held by another that is not yet listed as under way, and give up. */
function oneAtATime<Result>(underWay: object, step: () => Promise<Result>): Promise<Result> {
  const queue = QUEUES.get(underWay) ?? pLimit(1);
  QUEUES.set(underWay, queue);
  return queue(step);
}

export interface Reply extends ChatCompletionMessage {
  /** What had to be changed in the request before the endpoint would take it. */
  concessions?: string[];
  promptTokens?: number;
  /** As the endpoint reported. */
  tokens?: Tokens;
}

/** Chat Completions with bounded concurrency, retries and a cap. After a `RunStopped` it sends nothing more. */
export class ModelClient {
  private readonly openai: CompatibleApi;
  private readonly clock: Clock;
  private readonly mostRetries: number;
  private readonly streak: FailureStreak;
  private readonly limit = pLimit(modelLimit("TURNWISE_CONCURRENCY"));
  /** Clients that share a ledger must share this too, or one would take another's holds for the cap. */
  private readonly underWay: Set<Promise<unknown>>;
  private readonly timeout = 1000 * modelLimit("TURNWISE_TIMEOUT_SECONDS");
  private quietUntil = 0;
  private fault?: RunStopped;

  constructor(
    readonly endpoint: Endpoint,
    private readonly ledger: Ledger,
    /** Asked before each request. Those already sent are paid for, so they are left to finish. */
    private readonly shouldStop: () => boolean | Promise<boolean> = () => false,
    {
      clock = REAL_CLOCK,
      mostRetries = Infinity,
      streak = new FailureStreak(),
      underWay = new Set<Promise<unknown>>(),
    } = {},
  ) {
    this.clock = clock;
    this.mostRetries = mostRetries;
    this.streak = streak;
    this.underWay = underWay;
    this.openai = new CompatibleApi({
      baseURL: endpoint.baseUrl,
      apiKey: endpoint.apiKey ?? "none",
      timeout: this.timeout,
      // The SDK's own retries would go past the ledger, and would try again on a spent quota.
      maxRetries: 0,
      logLevel: "off",
    });
  }

  /** A whole reply. One that is refused, filtered or cut off is an error. */
  async ask(request: Omit<ChatRequest, "model"> & { model?: string }): Promise<Reply> {
    const whole = {
      max_tokens: modelLimit("TURNWISE_REPLY_TOKENS"),
      ...request,
      model: request.model ?? this.endpoint.model,
    };
    return this.limit(() => this.withRetries(whole));
  }

  /** Counts one conversation's work towards the failures in a row that stop a run. */
  watch<Result>(work: Promise<Result>): Promise<Result> {
    return this.streak.watch(work);
  }

  private get stopped(): RunStopped | undefined {
    return this.fault ?? this.streak.stop;
  }

  private async withRetries(request: ChatRequest): Promise<Reply> {
    const dialect = dialectOf(this.endpoint.baseUrl, request.model);
    let crowded = false;
    for (let failures = 0; ; ) {
      await this.waitUntil(() => this.quietUntil);
      const { sent, concessions } = dialect.adapt(request, crowded);
      const outcome = await this.send(sent, request.max_tokens ?? 0);
      if ("reply" in outcome) {
        const message = wholeReply(outcome.reply, likelyTokens(sent.messages), replyLimit(sent) === undefined);
        return {
          ...message,
          concessions,
          promptTokens: outcome.reply.usage?.prompt_tokens,
          tokens: usageOf(outcome.reply),
        };
      }
      if (dialect.learn(sent, outcome.cause)) continue;
      if (isCrowded(sent, outcome.cause)) crowded = true;
      else await this.waitToRetry(outcome.fault, failures++);
    }
  }

  /** Throws the fault if it is not worth another try. A wait that the endpoint asks for holds back every request. */
  private async waitToRetry({ error, retries, retryAfterMs = 0 }: Fault, failures: number): Promise<void> {
    if (failures >= Math.min(retries, this.mostRetries)) throw error instanceof RunStopped ? this.stop(error) : error;
    if (retryAfterMs > LONGEST_WAIT_MS)
      throw this.stop(new RunStopped(`The endpoint asks for a wait of ${Math.ceil(retryAfterMs / 60_000)} minutes.`));
    this.quietUntil = Math.max(this.quietUntil, this.clock.now() + retryAfterMs);
    const retryAt = this.clock.now() + backoffMs(failures);
    await this.waitUntil(() => retryAt);
  }

  /** In short steps, so that a run which is paused or stopped does not sit the wait out. */
  private async waitUntil(time: () => number): Promise<void> {
    while (this.clock.now() < time() && !this.stopped && !(await this.shouldStop()))
      await this.clock.sleep(Math.min(time() - this.clock.now(), WAIT_STEP_MS));
  }

  /** Requests under way hold more than they will cost, so the cap is reached only when there are none. */
  private async send(request: ChatRequest, replyTokens: number) {
    const most = { input: mostTokens(request), output: replyTokens };
    for (;;) {
      if (await this.shouldStop()) throw this.stopped ?? new Interrupted("The work was interrupted.");
      if (this.stopped) throw this.stopped;
      const { work, others, shortfall } = await oneAtATime(this.underWay, () => this.startIfRoom(request, most));
      if (!shortfall) return work;
      if (others.length === 0) throw this.stop(new CapReached(shortfall));
      await Promise.race(others);
    }
  }

  private async startIfRoom(request: ChatRequest, most: Tokens) {
    const others = [...this.underWay];
    const shortfall = await hold(this.ledger, most);
    if (shortfall) return { others, shortfall };
    const work = this.exchange(request, most);
    this.underWay.add(work);
    return { others, work: work.finally(() => this.underWay.delete(work)) };
  }

  private async exchange(request: ChatRequest, most: Tokens) {
    // The SDK's own time-out ends when the headers arrive.
    const signal = AbortSignal.timeout(this.timeout);
    const failed = (cause: unknown) => ({ cause, fault: readFault(cause, { ...this.endpoint, model: request.model }) });
    let body: ChatCompletion;
    try {
      body = (await this.openai.chat.completions.create(request, { signal })) ?? {};
    } catch (cause) {
      const outcome = failed(signal.aborted ? new APIConnectionTimeoutError() : cause);
      await settle(this.ledger, most, outcome.fault.mayHaveCost ? undefined : NO_TOKENS);
      return outcome;
    }
    // The SDK hands over a body that is not JSON, such as a web page, as text.
    const error = typeof body === "string" ? toApiError(200, body) : errorInReply(body);
    // An error in a 200 may still be billed, unless it is one that turns the request away.
    const wasTurnedAway =
      error?.status !== undefined && error.status >= 400 && error.status < 500 && error.status !== 408;
    const used = usageOf(body) ?? (wasTurnedAway ? NO_TOKENS : undefined);
    await settle(this.ledger, most, used);
    return error ? failed(error) : { reply: body };
  }

  private stop(cause: RunStopped): RunStopped {
    this.fault = this.stopped ?? cause;
    return this.fault;
  }
}
