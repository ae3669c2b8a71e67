import type { Protocol } from "./protocol";
import { protocolNamed } from "./protocols";
import { refereeFor } from "./referee";
import type { Player, Scenario } from "./scenario";
import { type Seat, toSeat } from "./seat";
import type { Trial } from "./trial";

/** In place of a model, for an agent whose script covers every turn that it has. */
export const SCRIPTED = "(scripted)";

/** Someone whom a protocol brings in takes the first of the models. */
export function seatOf({ seats = {}, models }: Trial, { agents }: Scenario, player: Player): Seat {
  if (Object.hasOwn(seats, player.name)) return seats[player.name] as Seat;
  const place = agents.findIndex(({ name }) => name === player.name);
  const team = models.map(toSeat);
  const dealt = place < 0 ? (team.find(({ own }) => !own) ?? team[0]) : team[place % team.length];
  return player.model ? { model: player.model } : (dealt as Seat);
}

/** Every seat that may be asked. */
export function seatsIn(trial: Trial): Seat[] {
  const { recast, afterRound } = protocolNamed(trial.protocol);
  const scenario = recast?.(trial.scenario) ?? trial.scenario;
  const guests = afterRound ? [{ name: "", role: "" }] : [];
  return [...scenario.agents, ...guests]
    .map((player) => seatOf(trial, scenario, player))
    .filter(({ model }) => !(trial.script && model === SCRIPTED));
}

export function ownAgentsIn(trial: Trial): string[] {
  const { scenario } = trial;
  return scenario.agents.filter((player) => seatOf(trial, scenario, player).own).map(({ name }) => name);
}

/** Why a protocol cannot reach the user's own agent, if it cannot. */
export function ownAgentObjection({ recast, responseFormat, rules }: Protocol): string | undefined {
  if (recast) return "it replaces the agents";
  if (responseFormat) return "it sets the format of each reply";
  return rules && "it works through the system prompt";
}

/** Throws whatever would keep a trial from being played as it says. Call it before anything is sent. */
export function checkTrial(trial: Trial): void {
  const { scenario, seats = {} } = trial;
  const protocol = protocolNamed(trial.protocol);
  const names = scenario.agents.map(({ name }) => name);
  const stranger = Object.keys(seats).find((name) => !names.includes(name));
  if (stranger) throw new Error(`${scenario.name} has no agent named "${stranger}". It has ${names.join(", ")}.`);
  const objection = protocol.objection?.(scenario);
  if (objection) throw new Error(`The protocol ${protocol.name} makes no sense for ${scenario.name}: ${objection}.`);
  const [own] = ownAgentsIn(trial);
  const unreachable = own && ownAgentObjection(protocol);
  if (unreachable)
    throw new Error(
      `The protocol ${protocol.name} cannot reach ${own}, which is your own agent: ${unreachable}. Make that change in the agent itself, and play it under baseline.`,
    );
  if (protocol.afterRound && trial.models.every((model) => toSeat(model).own))
    throw new Error(
      `The protocol ${protocol.name} brings in another speaker, who needs a model and not your own agent.`,
    );
  refereeFor(scenario, false);
}
