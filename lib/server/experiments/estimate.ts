import { shuffler, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { estimateTrials } from "@/lib/experiment/estimate";
import type { Trial } from "@/lib/experiment/trial";
import { type Actor, requireRole } from "../access/actor";
import { requireTrialCount } from "./start";

/** Someone is waiting, and each turn's request is built in full. */
const SAMPLED_TURNS = 1500;

export type ExperimentEstimate = Awaited<ReturnType<typeof estimateExperiment>>;

/** As if every conversation ran to its turn limit. A large experiment is scaled up from a seeded sample of its trials. */
export async function estimateExperiment(actor: Actor, trials: Trial[]) {
  requireRole(actor, "editor");
  requireTrialCount(trials.length);
  const turns = sum(trials, ({ scenario }) => scenario.turnLimit);
  const sample = shuffler(randomLcg(1))([...trials]).slice(0, Math.ceil((trials.length * SAMPLED_TURNS) / turns));
  const { requests, tokens, retries } = await estimateTrials(sample);
  const scaled = (amount: number) => Math.round((amount * trials.length) / sample.length);
  return {
    conversations: trials.length,
    requests: scaled(requests),
    input: scaled(tokens.input),
    output: scaled(tokens.output),
    retries: scaled(retries),
  };
}
