import { expect, test } from "vitest";
import { planTrials } from "@/lib/experiment/plan";
import { controlExperiment } from "@/lib/server/experiments/control";
import { estimateExperiment } from "@/lib/server/experiments/estimate";
import { getExperiment, listExperiments } from "@/lib/server/experiments/get";
import { listTrials, scanExperiment } from "@/lib/server/experiments/scan";
import { startExperiment } from "@/lib/server/experiments/start";
import { findScenario } from "@/lib/server/scenarios/find";
import { newOwner } from "./workspace";

test("an experiment is stored with its trials, and can be paused and resumed", async () => {
  const owner = await newOwner();
  const { scenario } = await findScenario(owner, "hotel-booking");
  const trials = planTrials(scenario, { protocols: ["baseline"], models: ["m"], repeats: 2, seed: 1 });
  expect((await estimateExperiment(owner, trials)).requests).toBe(2 * scenario.turnLimit);
  const { id } = await startExperiment(owner, { kind: "protocols", name: "Try", design: {}, trials });
  await controlExperiment(owner, id, { action: "pause" });
  expect(await getExperiment(owner, id)).toMatchObject({ state: "paused", trials: { total: 2, waiting: 2 } });
  await controlExperiment(owner, id, { action: "resume" });
  expect(await listExperiments(owner)).toMatchObject([{ state: "playing" }]);
  expect(await listTrials(owner, id)).toHaveLength(2);
  expect((await scanExperiment(owner, id).next()).done).toBe(true);
});
