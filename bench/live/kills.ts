import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { setTimeout as sleep } from "node:timers/promises";
import { range, sum } from "d3-array";
import { count } from "@/lib/display";
import { startServer } from "../server";
import { show } from "../timing";
import { type Rig, startLoad, withDataset } from "./load";

const RATE = 1000;
/** By turns and not by the clock, so that each kill finds the server back at work. */
const TURNS_BETWEEN_KILLS = 5000;

/** Kills one process after another, and then all at once, while clients go on sending. Then counts what was stored. */
export function measureKills(rig: Rig, seconds: number): Promise<void> {
  return withDataset(rig, async (id) => {
    const { tally, acknowledged, done } = startLoad(rig, id, { rate: RATE, seconds });
    const victims = ["web", process.env.BENCH_DATABASE_URL ? [] : "database", "worker", "all"].flat();
    const killed: string[] = [];
    while (await Promise.race([done.then(() => false), sleep(100, true)])) {
      if (tally.turns < TURNS_BETWEEN_KILLS * (killed.length + 1)) continue;
      const victim = victims[killed.length % victims.length] as string;
      await rig.server.kill(victim);
      killed.push(victim);
      if (victim === "all") rig.server = await startServer(rig.server.folder);
    }
    show("killed", killed.join(", "));
    show("requests that failed, and were sent again", count(tally.failed));
    show("turns that had been stored with no answer", count(tally.ignored));

    const { owner } = rig.server;
    const { lost, doubled, misplaced } = await recount(
      await owner.call("GET", `/api/v1/datasets/${id}/export`),
      acknowledged,
    );
    const { turns } = await owner.json("GET", `/datasets/${id}`);
    show("turns", `${count(tally.turns)} acknowledged, ${count(turns)} counted by the dataset`);
    show("in its export", `${lost} lost, ${doubled} doubled, ${misplaced} out of order`);
    if (lost + doubled + misplaced > 0 || turns !== tally.turns) process.exitCode = 1;
  });
}

/** Each turn's text ends with its place in its conversation. */
async function recount(exported: Response, acknowledged: Map<string, number>) {
  const stored = new Map<string, number[]>();
  for await (const line of createInterface(Readable.fromWeb(exported.body as ReadableStream))) {
    const { id, turns } = JSON.parse(line) as { id: string; turns: { content: string }[] };
    stored.set(id, [...(stored.get(id) ?? []), ...turns.map(({ content }) => Number(/(\d+)\.$/.exec(content)?.[1]))]);
  }
  return {
    lost: sum(acknowledged, ([id, turns]) => range(turns).filter((place) => !stored.get(id)?.includes(place)).length),
    doubled: sum(stored.values(), (places) => places.length - new Set(places).size),
    misplaced: sum(stored.values(), (places) => places.filter((place, index) => place !== index).length),
  };
}
