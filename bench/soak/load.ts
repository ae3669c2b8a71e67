import { setTimeout as sleep } from "node:timers/promises";
import { randomLcg } from "d3-random";
import { turnId } from "@/lib/transcript/turn-id";
import { conversationsOf } from "../data";
import { startLoad } from "../live/load";
import type { Server } from "../server";

const LIVE_RATE = 60;
const FILE_TURNS = 150;
const FILE_PAUSE_MS = 1000;
const VERDICT_PAUSE_MS = 150;
const RETRY_MS = 300;

export type Load = Awaited<ReturnType<typeof startSoakLoad>>;

/** Uploads, live turns and verdicts side by side. Each is sent until it gets a 2xx, noted, and never sent again. */
export async function startSoakLoad(server: Server, seed: number, signal: AbortSignal) {
  const { owner } = server;
  const datasets = { files: await owner.newDataset("Files"), live: await owner.newDataset("Live") };
  /** How many turns each conversation has. */
  const uploaded = new Map<string, number>();
  const verdicts: { conversationId: string; turnIndex: number; note: string; value: string }[] = [];
  const tally = { files: 0, retries: 0 };

  async function deliver(method: string, path: string, body?: string) {
    for (; ; await sleep(RETRY_MS)) {
      const answer = await fetch(`${owner.url}/api/v1${path}`, { method, body, headers: owner.headers })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => undefined);
      if (answer && answer.status < 300) return JSON.parse(answer.text);
      if (answer && answer.status < 500) throw new Error(`${method} ${path}: ${answer.text}`);
      tally.retries++;
    }
  }

  async function uploadOne(): Promise<void> {
    const conversations = [...conversationsOf(FILE_TURNS, { seed: 100_000 * seed + tally.files + 1 })];
    const lines = conversations.map((each) => `${JSON.stringify(each)}\n`).join("");
    await deliver("POST", `/datasets/${datasets.files}/imports?filename=log.jsonl`, lines);
    for (const { id, turns } of conversations) uploaded.set(id, turns.length);
    tally.files++;
  }

  // A few turns are given many verdicts, each with a note of its own, so that every one should leave exactly one row.
  await uploadOne();
  await owner.waitWhile(datasets.files, "importing", "classifying");
  const { rows }: { rows: { id: string }[] } = await deliver("GET", `/datasets/${datasets.files}/conversations`);
  const random = randomLcg(seed);
  async function judgeOne(): Promise<void> {
    const { id: conversationId } = rows[verdicts.length % rows.length] as { id: string };
    const entry = { value: random() < 0.5 ? "yes" : "no", note: `Verdict ${verdicts.length}` };
    await deliver("PUT", `/turns/${turnId(conversationId, 0)}/verdicts/echoing`, JSON.stringify(entry));
    verdicts.push({ conversationId, turnIndex: 0, ...entry });
  }

  async function repeat(work: () => Promise<void>, pauseMs: number): Promise<void> {
    while (!signal.aborted) await work().then(() => sleep(pauseMs));
  }

  const live = startLoad({ server }, datasets.live, { rate: LIVE_RATE, seconds: Infinity, seed, signal });
  return {
    datasets,
    acknowledged: { files: uploaded, live: live.acknowledged, verdicts },
    tally: () => ({ files: tally.files, liveTurns: live.tally.turns, retries: tally.retries + live.tally.failed }),
    done: Promise.all([live.done, repeat(uploadOne, FILE_PAUSE_MS), repeat(judgeOne, VERDICT_PAUSE_MS)]),
  };
}
