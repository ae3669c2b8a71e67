import { createHash } from "node:crypto";
import { range } from "d3-array";
import { ROTATING } from "@/lib/transcript/played";
import { findAdversary } from "./adversaries";
import { checkMix, rotatedSeats } from "./mix";
import type { Scenario } from "./scenario";
import { type Seat, toSeat } from "./seat";
import { seatAdversary } from "./seat-adversary";
import { checkTrial } from "./seating";
import type { Trial } from "./trial";
import { drawValues, withPlantedFact } from "./values";

export type { Trial };

export interface ExperimentDesign {
  protocols: string[];
  /** The teams to compare, each dealt to the agents in order: "a" or "a+b" on the default endpoint, or seats. */
  models: (string | Seat[])[];
  /** By agent's name, the same in every team. */
  seats?: Record<string, Seat>;
  /** Names every endpoint in the ids, where a later run on another endpoint must not be taken for this one. */
  namesEndpoints?: boolean;
  repeats: number;
  seed: number;
  plant?: boolean;
  /** The id of one to seat. */
  adversary?: string;
  /** Adds a team that mixes the models, which must each be given alone. */
  mix?: boolean;
  /** By id, for the names of teams. */
  endpointNames?: Record<string, string>;
  longOpening?: Trial["longOpening"];
}

/** Seed by seed, so that an experiment which stops early is still paired. Any fault shows here, before anything is sent. */
export function planTrials(template: Scenario, design: ExperimentDesign): Trial[] {
  const { seats = {}, longOpening } = design;
  const seated = Object.entries(seats)
    .map(([name, seat]) => `${name}=${seatName(seat, true)}`)
    .sort();
  if (design.models.length > 1 && template.agents.every(({ name, model }) => model || Object.hasOwn(seats, name)))
    throw new Error(`${template.name} fixes every agent's model, so there are none to compare.`);
  const version = versionOf(template, longOpening);
  const byName = teamsByName(design);
  if (design.mix && design.adversary) throw new Error("A team with an adversary in it cannot be compared with a mix.");
  if (design.mix) checkMix(template, [...byName.values()], design.protocols, Object.keys(seats));
  const teamsOn = (seed: number): [string, Trial["models"]][] => {
    if (!design.mix) return [...byName];
    const mixed = rotatedSeats([...byName.values()].flat(), template.agents.length, seed);
    return [...byName, [[...byName.keys()].join("+") + ROTATING, mixed]];
  };
  const trials = range(design.seed, design.seed + design.repeats).flatMap((seed) => {
    const drawn = drawValues(template, seed);
    const scenario = design.plant ? withPlantedFact(drawn) : drawn;
    const instance = `${template.name}${design.plant ? "-planted" : ""}/${seed}`;
    const shared = {
      scenario: template.name,
      scenario_id: instance,
      scenario_version: version,
      seed,
      planted: design.plant,
    };
    return teamsOn(seed).flatMap(([name, models]) =>
      [...new Set(design.protocols)].map((protocol) => ({
        id: [instance, protocol, name, ...seated].join("/"),
        scenario,
        protocol,
        seed,
        models,
        ...(seated.length > 0 && { seats }),
        ...(longOpening && { longOpening }),
        metadata: { ...shared, protocol, models: name, ...(seated.length > 0 && { seats: seated.join(", ") }) },
      })),
    );
  });
  trials.forEach(checkTrial);
  const { adversary } = design;
  return adversary ? trials.map((trial) => seatAdversary(trial, findAdversary(adversary))) : trials;
}

/** Conversations of one version can be pooled, so any change to what the agents are sent must change it. */
export function versionOf(template: Scenario, longOpening = false): string {
  const played = { ...template, description: undefined, label: undefined, opener: longOpening ? undefined : "brief" };
  return createHash("sha256").update(JSON.stringify(played)).digest("hex").slice(0, 8);
}

/** If every agent has a seat or a model already, the team is named for those, and needs no default model. */
export function fixedTeam({ agents }: Scenario, seats: Record<string, Seat>): Seat[] | undefined {
  const fixed = agents.flatMap(({ name, model }) =>
    Object.hasOwn(seats, name) ? (seats[name] ?? []) : model ? { model } : [],
  );
  return fixed.length === agents.length ? fixed : undefined;
}

/** By default an endpoint is named only where the model's name would not tell two seats apart. */
function teamsByName({ models, endpointNames = {}, namesEndpoints }: ExperimentDesign): Map<string, Trial["models"]> {
  const teams = models.map((team) => (typeof team === "string" ? team.split("+") : team));
  const all = teams.flat().map(toSeat);
  const name = (seat: Seat) =>
    seatName(
      { ...seat, endpointId: endpointNames[seat.endpointId ?? ""] ?? seat.endpointId },
      namesEndpoints || all.some(({ model, endpointId }) => model === seat.model && endpointId !== seat.endpointId),
    );
  return new Map(teams.map((team) => [team.map(toSeat).map(name).join("+"), team]));
}

export function seatName({ model, endpointId }: Seat, withEndpoint: boolean): string {
  return withEndpoint && endpointId ? `${model}@${endpointId}` : model;
}
