import { readFile } from "node:fs/promises";
import { plural } from "@/lib/display";
import { errorMessage } from "@/lib/error-message";
import type { ExperimentDesign } from "@/lib/experiment/plan";
import { fixedTeam, planTrials, versionOf } from "@/lib/experiment/plan";
import { needsChecker } from "@/lib/experiment/play";
import { describePower } from "@/lib/experiment/power";
import type { Scenario } from "@/lib/experiment/scenario";
import { parseScenario } from "@/lib/experiment/scenario";
import { decodeScenario } from "@/lib/experiment/scenario-yaml";
import { shippedScenarios } from "@/lib/experiment/shipped";
import { print } from "../terminal/output";
import { playAll, printEstimate } from "./play-all";
import { holdsVersion, trialsLeft } from "./resume";
import { playForScorecard, type ScorecardOptions } from "./scorecard";
import { Seating, type SeatOptions } from "./seats";

export type ExperimentOptions = ScorecardOptions &
  SeatOptions &
  Omit<ExperimentDesign, "models" | "seats" | "adversary"> & {
    models?: string[];
    adversary?: string[];
    baselineRate?: number;
  };

export async function runExperiment(name: string, options: ExperimentOptions): Promise<void> {
  if (options.repeats === 0) throw new Error("--repeats must be at least 1.");
  const scenario = await loadScenario(name);
  const seating = new Seating(options);
  const { seats } = seating;
  const models = options.models?.map((team) => seating.team(team)) ?? [
    fixedTeam(scenario, seats) ?? seating.team(process.env.TURNWISE_MODEL ?? ""),
  ];
  const [adversary, second] = options.adversary ?? [];
  if (second !== undefined) throw new Error("An experiment seats one adversary. Use --suite for several.");
  const longOpening = await holdsVersion(options.output, versionOf(scenario, true));
  const planned = planTrials(scenario, { ...options, models, seats, namesEndpoints: true, adversary, longOpening });
  if (adversary) return playForScorecard(planned, seating, options);
  if (options.json || options.judge || options.failAbove !== undefined)
    throw new Error("--json, --judge and --fail-above are for a scorecard, so they need --suite or --adversary.");
  if ((options.fast || options.tuned) && !planned.some(needsChecker))
    throw new Error("--fast and --tuned choose the classifier that guards, so they need the protocol guarded.");
  const trials = options.output ? await trialsLeft(options.output, planned, !options.estimate) : planned;
  if (options.estimate) {
    const kinds = (key: string) => new Set(planned.map(({ metadata }) => metadata[key])).size;
    const size = { repeats: options.repeats, protocols: kinds("protocol"), teams: kinds("models") };
    await printEstimate(trials, options);
    return print([`${describePower({ ...size, baseline: options.baselineRate })}\n`]);
  }

  const failed = await playAll(trials, seating, options);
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
