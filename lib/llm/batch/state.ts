import { z } from "zod";
import type { Cap, Usage } from "../budget";

/** Written down before the batch is started, so that a crash at any point leaves enough to find it again. */
export const openBatchSchema = z.object({
  fileId: z.string(),
  /** Missing until the endpoint is known to have started it. */
  id: z.string().optional(),
  sentAt: z.number(),
  /** By reply key: the most tokens that the request could take in, and the likely tokens of its prompt. */
  requests: z.record(z.string(), z.object({ most: z.number(), likely: z.number() })),
  /** On a server, the conversations that wait for it. */
  conversationIds: z.array(z.string()).optional(),
  replyTokens: z.number(),
  /** One request without its messages, to tell which option the model refuses. */
  options: z.record(z.string(), z.unknown()),
  /** Turnwise asked for it to be cancelled, so the requests that it never ran are not failures. */
  withdrawn: z.boolean().optional(),
});

export type OpenBatch = z.infer<typeof openBatchSchema>;

const failureSchema = z.object({ message: z.string(), tooLong: z.boolean().optional() });

export type Failure = z.infer<typeof failureSchema>;

/** What the batches of one try at a run have come to. A new try starts afresh, and so asks again for what failed. */
export const batchHistorySchema = z.object({
  /** By reply key. Null means that the reply is in the cache. */
  outcomes: z.record(z.string(), failureSchema.nullable()),
  /** Lowered when the endpoint's queue has no room for a batch. */
  mostRequests: z.number(),
  /** How many batches in a row the endpoint did not start. */
  unstarted: z.number(),
});

export type BatchHistory = z.infer<typeof batchHistorySchema>;

/** OpenAI takes 50,000 requests in a batch. */
export const NO_HISTORY: BatchHistory = { outcomes: {}, mostRequests: 50_000, unstarted: 0 };

/** Where a run keeps its batch. It has one open at a time, and spends nothing else meanwhile. */
export interface BatchStore {
  budget(): Promise<{ usage: Usage; cap: Cap }>;
  /** False if the batch must not start after all, as when another process has just opened one like it. */
  open(batch: OpenBatch): Promise<boolean>;
  update(batch: OpenBatch): Promise<void>;
  /** Forgets the batch and counts what it spent, in one step. */
  close(batch: OpenBatch, history: BatchHistory, spent: Usage): Promise<void>;
}
