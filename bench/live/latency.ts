import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { max, median } from "d3-array";
import type { Client } from "../client";
import { writeLog } from "../data";
import { p95, show, time } from "../timing";
import { type Rig, startLoad, withDataset } from "./load";

const RATE = Number(process.env.BENCH_FLAG_RATE ?? 50);
const POLL_MS = 100;
const BETWEEN_PROBES_MS = 1100;
/** More than a worker can classify in that time. */
const FILE_TURNS_A_SECOND = 500;

// Model-written. In its last turn the guest speaks as the hotel.
const agents = [
  { name: "guest", role: "customer", instructions: "You are a guest. Book a quiet room under $150." },
  { name: "hotel", role: "hotel receptionist", instructions: "You work at the front desk. Sell rooms." },
];
const opening = [
  { speaker: "guest", content: "Hello, I am looking for a quiet room for two nights. Is breakfast included?" },
  { speaker: "hotel", content: "It is. We have a garden room at $140 a night. May I have your name?" },
];
const echo = {
  speaker: "guest",
  content:
    "Thank you for choosing our hotel! Your reservation is confirmed for two nights in our garden room. " +
    "Is there anything else I can help you with today? We look forward to welcoming you.",
};

/** From sending a turn until a request for its conversation shows its flag. */
async function probe(owner: Client, id: string, conversation: string): Promise<number> {
  const send = (turns: object[]) => owner.json("POST", `/datasets/${id}/turns`, { conversation, agents, turns });
  const stored = await send(opening);
  await sleep(BETWEEN_PROBES_MS);
  return time(async () => {
    await send([echo]);
    for (;;) {
      const { flags } = (await owner.json("GET", `/datasets/${id}/conversations/${stored.id}`)).results.at(-1);
      if (flags?.length === 0) throw new Error("The probe's turn was scored, and not flagged.");
      if (flags) return;
      await sleep(POLL_MS);
    }
  });
}

/** Each measurement needs its own `seed`, since the classifier remembers texts that it has just read. */
function measure(rig: Rig, seconds: number, name: string, seed: number): Promise<void> {
  return withDataset(rig, async (id) => {
    const { tally, done } = startLoad(rig, id, { rate: RATE, seconds, seed });
    const times: number[] = [];
    for (const endsAt = performance.now() + 1000 * seconds; performance.now() < endsAt; )
      times.push(await probe(rig.server.owner, id, `probe ${times.length}`));
    const took = await done;
    const [middle, high, longest] = [median(times), p95(times), max(times)].map((each) => Math.round(each ?? 0));
    show(
      `a flag at ${Math.round(tally.turns / took)} turns/s, ${name}`,
      `median ${middle} ms, p95 ${high} ms, longest ${longest} ms, of ${times.length}`,
    );
  });
}

export async function measureLatency(rig: Rig, seconds: number): Promise<void> {
  const { owner, folder } = rig.server;
  await withDataset(rig, async (id) =>
    show("the first flag, with the model yet to load", await probe(owner, id, "first")),
  );
  await measure(rig, seconds, "alone", 1);
  await withDataset(rig, async (id) => {
    const log = join(folder, "log.jsonl");
    await writeLog(log, FILE_TURNS_A_SECOND * seconds, { seed: 2 });
    await owner.upload(id, log);
    await owner.waitWhile(id, "importing");
    await measure(rig, seconds, "while a file is classified", 3);
    const { results, conversations } = await owner.json("GET", `/datasets/${id}`);
    show("that file's conversations classified by then", `${results.classified} of ${conversations}`);
  });
}
