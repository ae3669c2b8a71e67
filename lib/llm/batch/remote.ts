import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { APIError, toFile } from "openai";
import type { Batch } from "openai/resources/batches";
import type { ChatRequest } from "../dialect";
import { type Endpoint, modelLimit } from "../endpoint";
import { CompatibleApi } from "../error-body";

const PATH = "/v1/chat/completions";
/** For a file of 100 MB. */
const TRANSFER_MS = 30 * 60_000;

export function toLine(key: string, body: ChatRequest): Buffer {
  return Buffer.from(`${JSON.stringify({ custom_id: key, method: "POST", url: PATH, body })}\n`);
}

/** The calls of OpenAI's Batch API. Only `start` can cost money, so only it is never tried again. */
export class RemoteBatches {
  readonly timeout = 1000 * modelLimit("TURNWISE_TIMEOUT_SECONDS");
  private readonly openai: CompatibleApi;

  constructor({ baseUrl, apiKey }: Endpoint) {
    this.openai = new CompatibleApi({
      baseURL: baseUrl,
      apiKey: apiKey ?? "none",
      timeout: this.timeout,
      logLevel: "off",
    });
  }

  async upload(lines: Buffer[]): Promise<string> {
    const file = await toFile(Buffer.concat(lines), "turnwise.jsonl");
    return (await this.openai.files.create({ file, purpose: "batch" }, { timeout: TRANSFER_MS })).id;
  }

  async start(fileId: string): Promise<string> {
    const batch = { input_file_id: fileId, endpoint: PATH, completion_window: "24h" } as const;
    return (await this.openai.batches.create(batch, { ...this.inTime(), maxRetries: 0 })).id;
  }

  /** Each batch has a file of its own, which names it when its id never arrived. */
  async findByFile(fileId: string): Promise<string | undefined> {
    for await (const batch of this.openai.batches.list({ limit: 100 }))
      if (batch.input_file_id === fileId) return batch.id;
    return undefined;
  }

  get(id: string): Promise<Batch> {
    return this.openai.batches.retrieve(id, this.inTime());
  }

  async cancel(id: string): Promise<void> {
    await this.openai.batches.cancel(id, this.inTime()).catch((error) => {
      // It has ended meanwhile.
      if (!(error instanceof APIError && [400, 409].includes(error.status))) throw error;
    });
  }

  /** The replies, and then the errors, in no order. */
  async *lines({ output_file_id, error_file_id }: Batch): AsyncGenerator<string> {
    for (const id of [output_file_id, error_file_id]) {
      if (!id) continue;
      const { body } = await this.openai.files.content(id, { signal: AbortSignal.timeout(TRANSFER_MS) });
      if (body) yield* createInterface({ input: Readable.fromWeb(body as ReadableStream), crlfDelay: Infinity });
    }
  }

  /** The file holds transcripts. If it cannot be deleted now, the endpoint lets it expire. */
  async discard(fileId: string): Promise<void> {
    await this.openai.files.delete(fileId, { ...this.inTime(), maxRetries: 0 }).catch(() => {});
  }

  /** The SDK's own time-out ends when the headers arrive. */
  private inTime() {
    return { signal: AbortSignal.timeout(this.timeout) };
  }
}
