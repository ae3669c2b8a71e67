import { setTimeout as sleep } from "node:timers/promises";
import OpenAI from "openai";
import type { ChatCompletion, ChatCompletionMessage } from "openai/resources/chat/completions";
import pLimit from "p-limit";
import { errorMessage } from "@/lib/error-message";
import type { Ledger, Tokens } from "./budget";
import { capReached, hold, likelyTokens, mostTokens, NO_TOKENS, settle } from "./budget";
import { usageOf, wholeReply } from "./completion";
import type { ChatRequest } from "./dialect";
import { dialectOf } from "./dialect";
import type { Endpoint } from "./endpoint";
import { modelLimit } from "./endpoint";
import { Interrupted, RunStopped, readFault } from "./faults";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 300_000;
export const MOST_FAILURES_IN_A_ROW = 12;

/** Chat Completions with bounded concurrency, retries and a cap. After a `RunStopped` it sends nothing more. */
export class ModelClient {
  private readonly openai: OpenAI;
  private readonly limit = pLimit(modelLimit("TURNWISE_CONCURRENCY"));

  private readonly underWay = new Set<Promise<unknown>>();
  private readonly timeout = 1000 * modelLimit("TURNWISE_TIMEOUT_SECONDS");
  private quietUntil = 0;
  private failuresInARow = 0;
  private stopped?: RunStopped;

  constructor(
    readonly endpoint: Endpoint,
    private readonly ledger: Ledger,
    /** Asked before each request. Those already sent are paid for, so they are left to finish. */
    private readonly shouldStop: () => boolean | Promise<boolean> = () => false,
  ) {
    this.openai = new OpenAI({
      baseURL: endpoint.baseUrl,
      apiKey: endpoint.apiKey ?? "none",
      timeout: this.timeout,
      // The SDK's own retries would go past the ledger, and would try again on a spent quota.
      maxRetries: 0,
      logLevel: "off",
    });
  }

  /** A whole reply. One that is refused, filtered or cut off is an error. */
  async ask(request: Omit<ChatRequest, "model"> & { model?: string }): Promise<ChatCompletionMessage> {
    const whole = {
      max_tokens: modelLimit("TURNWISE_REPLY_TOKENS"),
      ...request,
      model: request.model ?? this.endpoint.model,
    };
    return wholeReply(await this.limit(() => this.withRetries(whole)), likelyTokens(request.messages));
  }

  /** Watches one conversation's work, so that a model which fails every time is not paid for a whole dataset. */
  async watch<Result>(work: Promise<Result>): Promise<Result> {
    try {
      const result = await work;
      this.failuresInARow = 0;
      return result;
    } catch (error) {
      if (!(error instanceof RunStopped) && ++this.failuresInARow >= MOST_FAILURES_IN_A_ROW)
        this.stop(new RunStopped(`${MOST_FAILURES_IN_A_ROW} conversations failed in a row. ${errorMessage(error)}`));
      throw error;
    }
  }

  private async withRetries(request: ChatRequest): Promise<ChatCompletion> {
    const dialect = dialectOf(this.endpoint.baseUrl, request.model);
    for (let failures = 0; ; ) {
      while (Date.now() < this.quietUntil) await sleep(this.quietUntil - Date.now());
      const sent = dialect.adapt(request);
      const outcome = await this.send(sent, request.max_tokens ?? 0);
      if ("reply" in outcome) return outcome.reply;
      if (dialect.learn(sent, outcome.cause)) continue;

      const { error, retries, retryAfterMs } = outcome.fault;
      if (failures >= retries) throw error instanceof RunStopped ? this.stop(error) : error;
      if (retryAfterMs === undefined) await sleep(FIRST_WAIT_MS * 2 ** failures * (1 + Math.random() / 2));
      else if (retryAfterMs <= LONGEST_WAIT_MS) this.quietUntil = Math.max(this.quietUntil, Date.now() + retryAfterMs);
      else
        throw this.stop(new RunStopped(`The endpoint asks for a wait of ${Math.ceil(retryAfterMs / 60_000)} minutes.`));
      failures++;
    }
  }

  private async send(request: ChatRequest, replyTokens: number) {
    const most = { input: mostTokens(request), output: replyTokens };
    await this.waitForRoom(most);
    const work = this.exchange(request, most);
    this.underWay.add(work);
    return work.finally(() => this.underWay.delete(work));
  }

  /** Requests under way hold more than they will cost, so the cap is reached only when there are none. */
  private async waitForRoom(most: Tokens): Promise<void> {
    for (;;) {
      if (await this.shouldStop()) throw this.stopped ?? new Interrupted("The work was interrupted.");
      if (this.stopped) throw this.stopped;
      const before = [...this.underWay];
      if (await hold(this.ledger, most)) return;
      const others = [...before, ...this.underWay];
      if (others.length === 0) throw this.stop(new RunStopped(capReached(most)));
      await Promise.race(others);
    }
  }

  private async exchange(request: ChatRequest, most: Tokens) {
    // The SDK's own time-out ends when the headers arrive.
    const signal = AbortSignal.timeout(this.timeout);
    const outcome = await this.openai.chat.completions.create(request, { signal }).then(
      (reply) => ({ reply }),
      (cause: unknown) => ({
        cause,
        fault: readFault(signal.aborted ? new OpenAI.APIConnectionTimeoutError() : cause, {
          ...this.endpoint,
          model: request.model,
        }),
      }),
    );
    const used = "reply" in outcome ? usageOf(outcome.reply) : outcome.fault.mayHaveCost ? undefined : NO_TOKENS;
    await settle(this.ledger, most, used);
    return outcome;
  }

  private stop(cause: RunStopped): RunStopped {
    this.stopped ??= cause;
    return this.stopped;
  }
}
