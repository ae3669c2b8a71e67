import { count } from "@/lib/display";
import { p95, show } from "../timing";
import { type Rig, startLoad, withDataset } from "./load";

const RATE = 1000;
const READINGS = 10;

/** Whether the server keeps up, and whether its memory grows meanwhile. */
export function measureIntake(rig: Rig, seconds: number): Promise<void> {
  return withDataset(rig, async (id) => {
    const { tally, done } = startLoad(rig, id, { rate: RATE, seconds });
    const started = performance.now();
    const timer = setInterval(
      () => {
        const at = Math.round((performance.now() - started) / 1000);
        show(`after ${at} s`, `${count(tally.turns)} turns; ${rig.server.memory()}`);
      },
      (1000 * seconds) / READINGS,
    );
    const took = await done.finally(() => clearInterval(timer));
    const { turns, waitingTurns } = await rig.server.owner.json("GET", `/datasets/${id}`);
    show("taken in", `${count(Math.round(turns / took))} turns/s, of ${count(RATE)} offered`);
    show("classified meanwhile", `${count(Math.round((turns - waitingTurns) / took))} turns/s`);
    show("requests", `${count(tally.times.length)}, with ${tally.refused} refused by a 429 and ${tally.failed} failed`);
    show("a request, p95", p95(tally.times));
  });
}
