import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "@/lib/classify/attempt";
import type { Classifier } from "@/lib/classify/contract";
import { plural } from "@/lib/display";
import { type BatchClient, BatchLost, pollDelay } from "@/lib/llm/batch/client";
import type { OpenBatch } from "@/lib/llm/batch/state";
import { Deferred, RunStopped } from "@/lib/llm/faults";
import { FailureStreak } from "@/lib/llm/streak";
import { printable, warn } from "../terminal/output";
import type { BatchFiles } from "./batch-files";
import type { Conversations } from "./choose";

/** Sends batches until the judge has an answer, or a failure, for every one of these conversations. */
export async function sendInBatches(
  conversations: Conversations,
  { judge, client, files }: { judge: Classifier; client: BatchClient; files: BatchFiles },
): Promise<void> {
  while (!client.stopped) {
    // Another command may collect one of these while this one reads.
    const before = await files.list();
    const streak = new FailureStreak();
    for await (const conversation of conversations()) {
      const outcome = await attempt(judge, conversation, {});
      if ("results" in outcome) streak.note(null);
      else if (!(outcome.cause instanceof Deferred)) streak.note(outcome.error);
      if (client.isFull) break;
    }
    client.stopped ??= streak.stop;
    const { waiting } = client;
    if (client.stopped || waiting.length === 0) return;
    const earlier = [...(await files.list()), ...before].find(({ requests }) => waiting.some((key) => key in requests));
    try {
      const batch = earlier ?? (await client.submit());
      client.forgetWaiting();
      if (!batch) continue;
      const size = plural(Object.keys(batch.requests).length, "request");
      warn(
        `${earlier ? "Taking up an earlier" : "Sent a"} batch of ${size}, which can take 24 hours. ` +
          "If you stop this command, run it again to collect the replies.",
      );
      await waitFor(batch, client, files);
    } catch (error) {
      if (!(error instanceof RunStopped)) throw error;
      client.stopped = error;
    }
  }
}

async function waitFor(batch: OpenBatch, client: BatchClient, files: BatchFiles): Promise<void> {
  for (let shown = ""; ; await sleep(pollDelay(batch))) {
    const standing = await client.follow(batch).catch((error) => {
      if (!(error instanceof BatchLost)) throw error;
      throw new RunStopped(`${error.message} To send its requests again, delete ${files.pathOf(batch)}.`);
    });
    if (standing === "ended") return;
    if (standing.state !== shown) warn(printable(`The batch is ${standing.state}.`));
    shown = standing.state;
  }
}
