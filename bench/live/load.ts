import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { conversationsOf } from "../data";
import type { Server } from "../server";

const RETRY_MS = 500;
const MOST_TURNS_A_REQUEST = Number(process.env.BENCH_REQUEST_TURNS ?? 5);
/** Each open conversation gains about this many turns a second. */
const CONVERSATION_RATE = 2.5;

/** A server that may be replaced while clients go on sending. */
export interface Rig {
  server: Server;
}

// Not fetch, which would take twice as much of the cores that the server needs.
const agent = new Agent({ keepAlive: true, timeout: 4000 });

function post({ server: { owner } }: Rig, datasetId: string, body: string) {
  return new Promise<{ status: number; retryAfter: number; text: string }>((resolve, reject) => {
    const options = { method: "POST", agent, headers: owner.headers };
    request(`${owner.url}/api/v1/datasets/${datasetId}/turns`, options, (response) => {
      const head = { status: response.statusCode ?? 0, retryAfter: Number(response.headers["retry-after"]) };
      text(response).then((said) => resolve({ ...head, text: said }), reject);
    })
      .on("error", reject)
      .end(body);
  });
}

/** With the classifier that users get. On a PostgreSQL, deleting it keeps its backlog out of the next benchmark. */
export async function withDataset(rig: Rig, work: (id: string) => Promise<void>): Promise<void> {
  const { id } = await rig.server.owner.json("POST", "/datasets", { name: "Live" });
  await work(id);
  if (process.env.BENCH_DATABASE_URL) await rig.server.owner.call("DELETE", `/api/v1/datasets/${id}`);
}

/** Sends many conversations side by side, a few turns a request, and tries each request until it gets a 2xx. */
export function startLoad(
  rig: Rig,
  datasetId: string,
  { rate, seconds, seed, signal }: { rate: number; seconds: number; seed?: number; signal?: AbortSignal },
) {
  const conversations = conversationsOf(Number.POSITIVE_INFINITY, { seed });
  const size = randomInt.source(randomLcg(1))(1, MOST_TURNS_A_REQUEST + 1);
  const tally = { turns: 0, refused: 0, failed: 0, ignored: 0, times: [] as number[] };
  /** How many turns of each conversation the server has said that it stored. */
  const acknowledged = new Map<string, number>();
  const started = performance.now();
  let planned = 0;

  async function deliver(body: string): Promise<void> {
    for (;;) {
      const answer = await post(rig, datasetId, body).catch(() => undefined);
      if (answer?.status === 200) {
        tally.ignored += JSON.parse(answer.text).ignored;
        return;
      }
      if (answer && answer.status !== 429 && answer.status < 500) throw new Error(answer.text);
      tally[answer?.status === 429 ? "refused" : "failed"]++;
      await sleep(answer?.retryAfter ? 1000 * answer.retryAfter : RETRY_MS);
    }
  }

  async function speak(): Promise<void> {
    // Not for…of, which would close the generator for every other speaker.
    for (let next = conversations.next(); !next.done; next = conversations.next()) {
      const { id, turns, ...rest } = next.value;
      for (let sent = 0; sent < turns.length; ) {
        if (signal?.aborted || planned >= rate * seconds || performance.now() - started > 1000 * seconds) return;
        const some = turns.slice(sent, sent + size()).map((turn, offset) => ({ ...turn, key: `${sent + offset}` }));
        const dueAt = started + (1000 * planned) / rate;
        planned += some.length;
        await sleep(Math.max(0, dueAt - performance.now()));
        const askedAt = performance.now();
        await deliver(JSON.stringify({ conversation: id, turns: some, ...(sent === 0 && rest) }));
        tally.times.push(performance.now() - askedAt);
        tally.turns += some.length;
        sent += some.length;
        acknowledged.set(id, sent);
      }
    }
  }

  const speakers = range(Math.ceil(rate / CONVERSATION_RATE)).map(speak);
  const done = Promise.all(speakers).then(() => (performance.now() - started) / 1000);
  return { tally, acknowledged, done };
}
