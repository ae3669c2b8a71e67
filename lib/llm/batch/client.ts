import { APIError } from "openai";
import type { Batch } from "openai/resources/batches";
import { clip } from "@/lib/display";
import { addTokens, addUsage, isWithin, likelyTokens, meanOutput, mostTokens, NO_USAGE, spentIn } from "../budget";
import { type ChatRequest, dialectOf } from "../dialect";
import { type Endpoint, modelLimit } from "../endpoint";
import { CapReached, Deferred, RunStopped, readFault, TooLongError } from "../faults";
import { type ReplyCache, replyKey } from "../replies";
import { type LineOutcome, parseLine, readLine, readSilence } from "./lines";
import { RemoteBatches, toLine } from "./remote";
import { type BatchHistory, type BatchStore, NO_HISTORY, type OpenBatch } from "./state";

/** Half of what OpenAI takes, since the file is held in memory. */
const MOST_BYTES = 100e6;
const MOST_UNSTARTED = 3;
const ENDED = ["completed", "failed", "expired", "cancelled"];

/** The endpoint does not know a batch that it started. */
export class BatchLost extends RunStopped {}

/** Often at first, when a batch is checked or a small one ends, and then once a minute. */
export function pollDelay({ sentAt }: OpenBatch): number {
  return Math.min(60_000, Math.max(500, (Date.now() - sentAt) / 10));
}

/**
 * Asks through the Batch API. `ask` gathers a request and throws `Deferred`. The caller then calls `submit`, calls
 * `follow` until the batch has ended, and asks again.
 */
export class BatchClient {
  /** Once it is set, what has no reply yet fails with it. */
  stopped?: RunStopped;
  private readonly remote: RemoteBatches;
  private readonly replyTokens = modelLimit("TURNWISE_REPLY_TOKENS");
  private readonly gathered = new Map<string, { line: Buffer; cached?: string } & OpenBatch["requests"][string]>();
  private bytes = 0;
  private options: OpenBatch["options"] = {};

  constructor(
    readonly endpoint: Endpoint,
    private readonly store: BatchStore,
    private readonly cache: ReplyCache,
    private history: BatchHistory = NO_HISTORY,
  ) {
    this.remote = new RemoteBatches(endpoint);
  }

  async ask(request: Omit<ChatRequest, "model">): Promise<{ content: string | null }> {
    const key = replyKey(this.endpoint, request);
    const failure = this.history.outcomes[key];
    if (failure) throw new (failure.tooLong ? TooLongError : Error)(failure.message);
    if (failure === null) return { content: (await this.cache.get(key)) ?? null };
    if (this.stopped) throw this.stopped;
    const cached = this.gathered.size === 0 ? await this.cache.get(key) : undefined;
    if (!this.isFull && !this.gathered.has(key)) {
      const { baseUrl, model } = this.endpoint;
      const { sent: body } = dialectOf(baseUrl, model).adapt({ max_tokens: this.replyTokens, ...request, model });
      const line = toLine(key, body);
      this.gathered.set(key, { line, cached, most: mostTokens(body), likely: likelyTokens(body.messages) });
      this.bytes += line.length;
      this.options = { ...body, messages: [] };
    }
    throw new Deferred("It waits for a batch.");
  }

  get isFull(): boolean {
    return this.gathered.size >= this.history.mostRequests || this.bytes >= MOST_BYTES;
  }

  get waiting(): string[] {
    return [...this.gathered.keys()];
  }

  forgetWaiting(): void {
    this.gathered.clear();
    this.bytes = 0;
  }

  /** Starts a batch of as many gathered requests as cannot pass the cap. There is none if the store refuses it. */
  async submit(conversationIds?: string[]): Promise<OpenBatch | undefined> {
    const fitting = await this.takeWithinCap();
    const fileId = await this.remote.upload(fitting.map(([, { line }]) => line)).catch((cause) => {
      throw this.refusal(cause);
    });
    const requests = Object.fromEntries(fitting.map(([key, { most, likely }]) => [key, { most, likely }]));
    const batch: OpenBatch = {
      fileId,
      sentAt: Date.now(),
      requests,
      conversationIds,
      replyTokens: this.replyTokens,
      options: this.options,
    };
    if (!(await this.store.open(batch))) return void (await this.remote.discard(fileId));
    // Another command may have sent and collected the same batch since these were gathered.
    const [first] = fitting;
    if (first && (await this.cache.get(first[0])) !== first[1].cached) return void (await this.close(batch, {}));
    try {
      batch.id = await this.remote.start(fileId);
    } catch (cause) {
      // Unless it was plainly refused it may have started, and `follow` looks for it.
      if (!(cause instanceof APIError && cause.status < 500 && cause.status !== 408)) return batch;
      await this.close(batch, {});
      throw this.refusal(cause);
    }
    await this.store.update(batch);
    return batch;
  }

  /**
   * Looks at a batch once, and keeps its replies if it has ended. Otherwise it says how the batch stands. With
   * `withdraw`, it also asks the endpoint to run no more of it.
   */
  async follow(batch: OpenBatch, withdraw = false): Promise<"ended" | { state: string }> {
    try {
      if (!batch.id) {
        const isLate = Date.now() - batch.sentAt > this.remote.timeout;
        batch.id = await this.remote.findByFile(batch.fileId);
        if (!batch.id) return isLate ? await this.closeUnstarted(batch) : { state: "not yet confirmed" };
        await this.store.update(batch);
      }
      const found = await this.remote.get(batch.id);
      if (ENDED.includes(found.status))
        return await (found.status === "failed" ? this.closeFailed(batch, found) : this.collect(batch, found));
      if (withdraw && found.status !== "cancelling") {
        await this.store.update(Object.assign(batch, { withdrawn: true }));
        await this.remote.cancel(batch.id);
      }
      const { completed = 0, failed = 0 } = found.request_counts ?? {};
      return { state: `${found.status.replaceAll("_", " ")}, with ${completed + failed} done` };
    } catch (cause) {
      if (!isFromNetwork(cause)) throw cause;
      const status = cause instanceof APIError ? cause.status : undefined;
      if (status === 404)
        throw new BatchLost(
          `${this.host} cannot find batch ${batch.id ?? batch.fileId}. Was it sent with another key?`,
        );
      if (status === 401 || status === 403) throw this.refusal(cause);
      return { state: `unknown, as ${this.host} is not answering` };
    }
  }

  private async takeWithinCap() {
    const { usage, cap } = await this.store.budget();
    const gathered = [...this.gathered];
    this.forgetWaiting();
    const spent = spentIn(usage);
    let total = spent;
    for (const [place, [, { most }]] of gathered.entries()) {
      const next = { input: most, output: Math.max(this.replyTokens, meanOutput(usage)) };
      total = addTokens(total, next);
      if (isWithin(total, cap)) continue;
      if (place === 0) throw new CapReached({ spent, needed: total, cap });
      return gathered.slice(0, place);
    }
    return gathered;
  }

  /** Replies are kept before the batch is forgotten, so a crash here only means reading them again. */
  private async collect(batch: OpenBatch, ended: Batch): Promise<"ended"> {
    const unanswered = new Set(Object.keys(batch.requests));
    const outcomes = { ...this.history.outcomes };
    let spent = NO_USAGE;
    let stop: RunStopped | undefined;
    const keep = async (key: string, outcome: LineOutcome) => {
      if (outcome.reply !== undefined) await this.cache.set(key, outcome.reply);
      if (outcome.reply !== undefined || outcome.failure) outcomes[key] = outcome.failure ?? null;
      spent = addUsage(spent, outcome.spent);
      stop ??= outcome.stop;
    };
    for await (const text of this.remote.lines(ended)) {
      const line = parseLine(text);
      if (line && unanswered.delete(line.custom_id)) await keep(line.custom_id, readLine(line, batch, this.endpoint));
    }
    for (const key of unanswered) await keep(key, readSilence(key, batch, ended.status));
    await this.close(batch, { outcomes, unstarted: 0 }, spent);
    this.stopped ??= stop;
    return "ended";
  }

  /** A batch that fails its checks runs no request. */
  private async closeFailed(batch: OpenBatch, { errors }: Batch): Promise<"ended"> {
    const [{ code, message = "It gave no reason." } = {}] = errors?.data ?? [];
    const size = Object.keys(batch.requests).length;
    const trySmaller = code === "token_limit_exceeded" && size > 1;
    await this.close(batch, trySmaller ? { mostRequests: Math.floor(size / 2) } : {});
    if (!trySmaller) throw new RunStopped(`${this.host} refused the batch: ${clip(message, 300)}`);
    return "ended";
  }

  private async closeUnstarted(batch: OpenBatch): Promise<"ended"> {
    await this.close(batch, { unstarted: this.history.unstarted + 1 });
    if (this.history.unstarted >= MOST_UNSTARTED)
      throw new RunStopped(`${this.host} failed to start a batch ${MOST_UNSTARTED} times in a row.`);
    return "ended";
  }

  private async close(batch: OpenBatch, change: Partial<BatchHistory>, spent = NO_USAGE): Promise<void> {
    this.history = { ...this.history, ...change };
    await this.store.close(batch, this.history, spent);
    await this.remote.discard(batch.fileId);
  }

  private refusal(cause: unknown): RunStopped {
    if (cause instanceof APIError && [404, 405, 501].includes(cause.status))
      return new RunStopped(
        `${this.host} has no Batch API (${cause.status}). Check that its address has /v1, or run the judge without batches.`,
      );
    return new RunStopped(readFault(cause, this.endpoint).error.message);
  }

  private get host(): string {
    return new URL(this.endpoint.baseUrl).host;
  }
}

/** A download that breaks off fails in `fetch`, outside the SDK. */
function isFromNetwork(cause: unknown): boolean {
  return (
    cause instanceof APIError ||
    cause instanceof DOMException ||
    (cause instanceof TypeError && cause.message === "terminated")
  );
}
