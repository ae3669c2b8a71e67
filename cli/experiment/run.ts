import { appendFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import pMap from "p-map";
import { plural } from "@/lib/display";
import { errorMessage } from "@/lib/error-message";
import { estimateTrials } from "@/lib/experiment/estimate";
import type { ExperimentDesign, Trial } from "@/lib/experiment/plan";
import { planTrials } from "@/lib/experiment/plan";
import { play } from "@/lib/experiment/play";
import type { Scenario } from "@/lib/experiment/scenario";
import { parseScenario } from "@/lib/experiment/scenario";
import { decodeScenario } from "@/lib/experiment/scenario-yaml";
import { shippedScenarios } from "@/lib/experiment/shipped";
import { describeSpend } from "@/lib/llm/budget";
import { modelLimit } from "@/lib/llm/endpoint";
import type { ModelOptions } from "../llm/options";
import { openModel } from "../llm/options";
import { print, warn } from "../terminal/output";
import { trialsLeft } from "./resume";

export type ExperimentOptions = ModelOptions &
  Omit<ExperimentDesign, "models"> & { models?: string[]; output?: string };

export async function runExperiment(name: string, options: ExperimentOptions): Promise<void> {
  if (options.repeats === 0) throw new Error("--repeats must be at least 1.");
  const scenario = await loadScenario(name);
  const own = scenario.agents.every(({ model }) => model)
    ? scenario.agents.map(({ model }) => model).join("+")
    : undefined;
  const models = options.models ?? [own ?? process.env.TURNWISE_MODEL ?? ""];
  const planned = planTrials(scenario, { ...options, models });
  const trials = options.output ? await trialsLeft(options.output, planned, !options.estimate) : planned;
  if (options.estimate) {
    const { requests, tokens } = await estimateTrials(trials);
    return print([
      `${plural(trials.length, "conversation")}: if each runs to its turn limit, about ${describeSpend(requests, tokens, options.prices)}.\n`,
    ]);
  }

  const { client, finish } = await openModel(options, models[0]);
  let [done, failed] = [0, 0];
  let stop: Error | undefined;
  const playAndWrite = async (trial: Trial) => {
    const played = await play(trial, (request) => client.ask(request), { watch: (work) => client.watch(work) });
    const line = `${JSON.stringify(played)}\n`;
    // At once, so that an interruption loses nothing that is finished.
    if (options.output) appendFileSync(options.output, line);
    else process.stdout.write(line);
    const { outcome, error } = played.metadata;
    failed += Number(outcome === "failed");
    warn(`${++done} of ${trials.length}: ${played.id}, ${outcome}${error ? `. ${error}` : ""}`);
  };
  await pMap(
    trials,
    (trial) =>
      stop
        ? undefined
        : playAndWrite(trial).catch((error) => {
            stop ??= error;
          }),
    { concurrency: modelLimit("TURNWISE_CONCURRENCY") },
  );
  finish();
  if (stop) throw new Error(`Stopped with ${plural(trials.length - done, "conversation")} not run. ${stop.message}`);
  if (failed > 0)
    throw new Error(`${plural(failed, "conversation")} failed, and went into the output with the outcome "failed".`);
}

async function loadScenario(name: string): Promise<Scenario> {
  const shipped = await shippedScenarios();
  const source =
    shipped.get(name) ??
    (await readFile(name).catch(() => {
      throw new Error(`${name} is not a file that can be read, nor one of ${[...shipped.keys()].join(", ")}.`);
    }));
  try {
    return parseScenario(typeof source === "string" ? source : decodeScenario(source));
  } catch (error) {
    throw new Error(`${name}: ${errorMessage(error)}`);
  }
}
