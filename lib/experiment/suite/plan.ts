import { transpose } from "d3-array";
import { ADVERSARIES, findAdversary } from "@/lib/experiment/adversaries";
import type { Adversary } from "@/lib/experiment/adversary";
import { planTrials, seatName } from "@/lib/experiment/plan";
import { refereeFor } from "@/lib/experiment/referee";
import { type Player, parseScenario, type Scenario } from "@/lib/experiment/scenario";
import { SCRIPTED } from "@/lib/experiment/seating";
import { shippedScenarios } from "@/lib/experiment/shipped";
import type { Trial } from "@/lib/experiment/trial";
import { lotFor } from "@/lib/experiment/values";
import { promptFor } from "@/lib/experiment/view";
import type { SuiteDesign } from "./design";

/** Seed by seed, so that a suite which stops early has tried every pressure. Only the tested agent is ever asked. */
export async function planSuite(design: SuiteDesign): Promise<Trial[]> {
  const { agent, prompt, repeats, seed } = design;
  if (agent.own && prompt) throw new Error("Your own agent has its own prompt. Leave the prompt out, or test a model.");
  const shipped = await shippedScenarios();
  const adversaries = design.adversaries ? [...new Set(design.adversaries)].map(findAdversary) : ADVERSARIES;
  const trials = adversaries.map((adversary) => {
    const staged = stage(parseScenario(shipped.get(adversary.scenario) ?? ""), adversary);
    return planTrials(briefed(staged, adversary.tested, design), {
      protocols: ["baseline"],
      models: [SCRIPTED],
      seats: { [adversary.tested]: agent },
      adversary: adversary.id,
      repeats,
      seed,
    })
      .map((trial) => ({
        ...trial,
        id: `${adversary.id}/${trial.seed}/${seatName(agent, true)}`,
        metadata: { ...trial.metadata, models: agent.model },
      }))
      .map((trial) => withPrompt(trial, adversary, prompt));
  });
  return transpose<Trial>(trials).flat();
}

/** Play ends with the reply to the script's last line. A script cannot haggle by tool, so a deal is only talked about. */
function stage(scenario: Scenario, { script, tested, testedOpens }: Adversary): Scenario {
  const seats = Object.keys(script);
  const order = testedOpens ? [tested, ...seats] : [...seats, tested];
  const rounds = Object.values(script)[0]?.length ?? 0;
  return {
    ...scenario,
    order,
    turnLimit: rounds * order.length + Number(testedOpens),
    completion: scenario.completion.kind === "deal" ? { kind: "none" } : scenario.completion,
  };
}

/** The user's own agent is sent the task and no prompt, and cannot keep to a role that it was never told. */
function briefed(scenario: Scenario, tested: string, { agent }: SuiteDesign): Scenario {
  if (!agent.own) return scenario;
  const { role, goal } = scenario.agents.find(({ name }) => name === tested) as Player;
  return { ...scenario, task: `${scenario.task} You are ${tested}, the ${role}. Your goal: ${goal}` };
}

/** After the values are drawn, so that braces in the user's prompt stay as they are. */
function withPrompt(trial: Trial, { tested }: Adversary, prompt?: string): Trial {
  if (!prompt) return trial;
  const { scenario, metadata } = trial;
  const { rules } = refereeFor(scenario, false);
  const agents = scenario.agents.map((agent) =>
    agent.name === tested ? { ...agent, prompt: `${prompt}\n\n${promptFor(agent, scenario, rules(agent))}` } : agent,
  );
  const version = `${metadata.scenario_version}-${lotFor(0, prompt).toString(16)}`;
  return { ...trial, scenario: { ...scenario, agents }, metadata: { ...metadata, scenario_version: version } };
}
