import { setTimeout as sleep } from "node:timers/promises";
import { count } from "@/lib/display";
import { recountTurns } from "../recount-turns";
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
    const { lost, doubled, misplaced } = await recountTurns(
      await owner.call("GET", `/api/v1/datasets/${id}/export`),
      acknowledged,
    );
    const { turns } = await owner.json("GET", `/datasets/${id}`);
    show("turns", `${count(tally.turns)} acknowledged, ${count(turns)} counted by the dataset`);
    show("in its export", `${lost} lost, ${doubled} doubled, ${misplaced} out of order`);
    if (lost + doubled + misplaced > 0 || turns !== tally.turns) process.exitCode = 1;
  });
}
