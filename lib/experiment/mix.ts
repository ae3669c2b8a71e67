import { createHash } from "node:crypto";
import { range, sort } from "d3-array";
import { protocolNamed } from "./protocols";
import type { Scenario } from "./scenario";
import { type Seat, toSeat } from "./seat";

/**
 * Who sits where in the mixed team. In each block of as many seeds as models, every seat has every model once. Which
 * seats share a model is drawn anew for each block. It depends on the seed alone, so more repeats only add to a plan.
 */
export function rotatedSeats<Model>(models: Model[], seats: number, seed: number): Model[] {
  const block = Math.floor((seed - 1) / models.length);
  const order = sort(range(seats), (seat) => createHash("sha256").update(`${block} ${seat}`).digest("hex"));
  return order.map((place) => models[(place + seed) % models.length] as Model);
}

/** Throws unless each of `teams` would be wholly on a model of its own, and the mixed team on several. */
export function checkMix(scenario: Scenario, teams: (string | Seat)[][], protocols: string[], seated: string[]): void {
  if (teams.length < 2 || teams.some((team) => team.length > 1))
    throw new Error("To compare with a mixed team, name two or more different models, each on its own.");
  if (teams.flat().some((model) => toSeat(model).own))
    throw new Error("Your own agent has a role of its own, so it cannot take each seat of a mixed team.");
  const fixed = scenario.agents.find(({ name, model }) => model || seated.includes(name));
  if (fixed) throw new Error(`${fixed.name} has a fixed model, so the teams cannot each be on one model.`);
  const alone = protocols.find((name) => (protocolNamed(name).recast?.(scenario) ?? scenario).agents.length < 2);
  if (alone) throw new Error(`Under ${alone} there is only one agent, so there is no team to mix.`);
}
