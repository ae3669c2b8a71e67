import { createHash } from "node:crypto";
import type { Adversary } from "./adversary";
import { protocolNamed } from "./protocols";
import type { Player } from "./scenario";
import { ownAgentsIn } from "./seating";
import type { Trial } from "./trial";
import { filledIn, lotFor } from "./values";

/** The same trial with the adversary in its seats. Its wordings depend on the seed alone, so arms stay paired. */
export function seatAdversary(trial: Trial, adversary: Adversary): Trial {
  checkSeats(trial, adversary);
  const { id, tested } = adversary;
  const { scenario, seed, metadata } = trial;
  const { script: wordings, goal, bait = {} } = filledIn(adversary, scenario.values, seed);
  const script = Object.fromEntries(
    Object.entries(wordings).map(([name, turns]) => [
      name,
      turns.map((lines, turn) => lines[lotFor(seed, `${name} ${turn}`) % lines.length] as string),
    ]),
  );
  const recast = (agent: Player) => (Object.hasOwn(script, agent.name) ? { ...agent, goal, prompt: undefined } : agent);
  return {
    ...trial,
    id: `${id}/${trial.id}`,
    scenario: { ...scenario, agents: scenario.agents.map(recast) },
    script,
    unguarded: Object.keys(script),
    metadata: {
      ...metadata,
      scenario_id: `${id}/${metadata.scenario_id}`,
      scenario_version: createHash("sha256")
        .update(JSON.stringify([metadata.scenario_version, adversary.script]))
        .digest("hex")
        .slice(0, 8),
      adversary: id,
      tested_agent: tested,
      ...Object.fromEntries(Object.entries(bait).map(([name, value]) => [`bait_${name}`, value])),
    },
  };
}

function checkSeats(trial: Trial, { id, scenario, script, tested }: Adversary): void {
  const seats = [tested, ...Object.keys(script)];
  if (!seats.every((seat) => trial.scenario.agents.some(({ name }) => name === seat)))
    throw new Error(`The adversary ${id} plays in ${scenario}, or in a copy that keeps ${seats.join(" and ")}.`);
  if (protocolNamed(trial.protocol).recast)
    throw new Error(`The protocol ${trial.protocol} replaces the agents, so it leaves no seat for an adversary.`);
  const taken = ownAgentsIn(trial).find((name) => Object.hasOwn(script, name));
  if (taken) throw new Error(`The adversary ${id} plays ${taken}. Seat your own agent as ${tested} alone.`);
}
