import { createHash } from "node:crypto";
import { sum } from "d3-array";
import type { Classifier, ClassifierInput } from "@/lib/classify/contract";
import { findLabel, inCatalogueOrder } from "@/lib/labels/catalogue";
import type { Label } from "@/lib/labels/label";
import type { Tokens } from "@/lib/llm/budget";
import { likelyTokens, mostTokens } from "@/lib/llm/budget";
import { type Endpoint, modelLimit } from "@/lib/llm/endpoint";
import { Deferred, TooLongError } from "@/lib/llm/faults";
import { answerIn } from "@/lib/llm/json-reply";
import { type ReplyCache, replyKey } from "@/lib/llm/replies";
import type { Found } from "./findings";
import { isJudged, JUDGE_THRESHOLD, readFindings, toResults } from "./findings";
import { RUBRIC_REVISION, toRequest } from "./rubric";
import { toWindows } from "./windows";

const BYTES_A_TOKEN = 4;
const SMALLEST_WINDOW = 2000;
/** A guess, for estimates. A reasoning model writes far more. */
const LIKELY_REPLY_TOKENS = 200;

type Request = ReturnType<typeof toRequest>;

/** What one conversation asked of the model. */
interface Tally {
  requests: number;
}

/** A `ModelClient`, or a `BatchClient`. */
export interface JudgeClient {
  endpoint: Endpoint;
  ask(request: Request): Promise<{ content: string | null; tool_calls?: unknown[] }>;
  watch?<Result>(work: Promise<Result>): Promise<Result>;
}

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex");
/** The order in which labels were chosen must not make another prompt, to be paid for again. */
const inOrder = (labels: Label[]) =>
  inCatalogueOrder(labels.map(({ id }) => id)).flatMap((id) => findLabel(id, labels) ?? []);
const windowBytes = () => BYTES_A_TOKEN * modelLimit("TURNWISE_WINDOW_TOKENS");

export function describeJudge(model: string, labels: Label[]) {
  const rubric = inOrder(labels).map(({ id, definition, is, isNot, isOmission }) => [
    id,
    definition,
    is,
    isNot,
    Boolean(isOmission),
  ]);
  return {
    id: "judge",
    version: `${model} ${RUBRIC_REVISION}.${digest(rubric).slice(0, 8)}`,
    thresholds: Object.fromEntries(labels.map(({ id }) => [id, JUDGE_THRESHOLD])),
  };
}

/** One request for each window. Only the last can show that something was never done. */
function planRequests(conversation: ClassifierInput, labels: Label[], size: number) {
  if (!conversation.turns.some(isJudged)) return [];
  return toWindows(conversation, size).flatMap((window) => {
    const asked = inOrder(labels).filter((label) => window.isFinal || !label.isOmission);
    return asked.length > 0 ? [{ window, asked, request: toRequest(conversation, window, asked) }] : [];
  });
}

export function estimateJudging(conversation: ClassifierInput, labels: Label[]): { requests: number } & Tokens {
  const planned = planRequests(conversation, labels, windowBytes());
  return {
    requests: planned.length,
    input: sum(planned, ({ request }) => likelyTokens(request)),
    output: planned.length * LIKELY_REPLY_TOKENS,
  };
}

export function createJudge(client: JudgeClient, labels: Label[], cache?: ReplyCache): Classifier {
  /** Conversations that are alike share one request, until its reply is in the cache. */
  const underWay = new Map<string, Promise<string>>();

  async function replyTo(key: string, request: Request, check: (reply: string) => unknown, tally: Tally) {
    const cached = await cache?.get(key);
    try {
      if (cached !== undefined && check(cached)) return cached;
    } catch {
      // A batch's replies are kept before they are checked, and older checks were looser. This counts as none.
    }
    tally.requests++;
    const reply = answerIn(await client.ask(request));
    check(reply);
    await cache?.set(key, reply);
    return reply;
  }

  async function ask(request: Request, read: (reply: string) => Found[], tally: Tally): Promise<Found[]> {
    const key = replyKey(client.endpoint, request);
    const asking = underWay.get(key) ?? replyTo(key, request, read, tally).finally(() => underWay.delete(key));
    underWay.set(key, asking);
    return read(await asking);
  }

  async function judge(conversation: ClassifierInput, size: number, tally: Tally): Promise<Found[]> {
    const found: Found[] = [];
    let deferred: Deferred | undefined;
    try {
      for (const { window, asked, request } of planRequests(conversation, labels, size)) {
        try {
          const isCleanSoFar = found.length === 0 && !deferred;
          const read = (reply: string) => readFindings(reply, conversation, window, asked, isCleanSoFar);
          found.push(...(await ask(request, read, tally)));
        } catch (error) {
          if (!(error instanceof Deferred)) throw error;
          // The later windows go in the same batch.
          deferred = error;
        }
      }
      if (deferred) throw deferred;
      return found;
    } catch (error) {
      const smaller = Math.min(size, mostTokens(conversation.turns)) / 2;
      if (error instanceof TooLongError && smaller >= SMALLEST_WINDOW)
        return judge(conversation, Math.floor(smaller), tally);
      throw error;
    }
  }

  return {
    ...describeJudge(client.endpoint.model, labels),
    concurrency: modelLimit("TURNWISE_CONCURRENCY"),
    prepare: async () => ({}),
    classify: async (conversation) => {
      const tally = { requests: 0 };
      const judging = judge(conversation, windowBytes(), tally);
      await Promise.allSettled([judging]);
      // A reply from the cache says nothing of how the model answers now.
      const watched = tally.requests > 0 && client.watch ? client.watch(judging) : judging;
      return toResults(conversation, await watched, labels);
    },
  };
}
