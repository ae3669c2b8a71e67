import { createHash } from "node:crypto";
import { range } from "d3-array";
import type { Protocol } from "./protocol";
import { PROTOCOLS } from "./protocols";
import { refereeFor } from "./referee";
import type { Scenario } from "./scenario";
import { drawValues, withPlantedFact } from "./values";

export interface Trial {
  id: string;
  /** With its values filled in. */
  scenario: Scenario;
  protocol: Protocol;
  seed: number;
  /** Dealt to the agents in order. */
  models: string[];
  metadata: Record<string, unknown>;
}

export interface ExperimentDesign {
  protocols: string[];
  models: string[];
  repeats: number;
  seed: number;
  plant?: boolean;
}

/** Seed by seed, so that an experiment which stops early is still paired. Any fault shows here, before anything is sent. */
export function planTrials(template: Scenario, design: ExperimentDesign): Trial[] {
  const protocols = [...new Set(design.protocols)].map((name) => {
    const protocol = PROTOCOLS.find((known) => known.name === name);
    if (!protocol)
      throw new Error(`There is no protocol "${name}". Use ${PROTOCOLS.map((known) => known.name).join(", ")}.`);
    const objection = protocol.objection?.(template);
    if (objection) throw new Error(`The protocol ${name} makes no sense for ${template.name}: ${objection}.`);
    return protocol;
  });
  if (design.models.length > 1 && template.agents.every(({ model }) => model))
    throw new Error(`${template.name} fixes every agent's model, so there are none to compare.`);
  const played = { ...template, description: undefined, label: undefined };
  const version = createHash("sha256").update(JSON.stringify(played)).digest("hex").slice(0, 8);
  return range(design.seed, design.seed + design.repeats).flatMap((seed) => {
    const drawn = drawValues(template, seed);
    const scenario = design.plant ? withPlantedFact(drawn) : drawn;
    refereeFor(scenario, false);
    const instance = `${template.name}${design.plant ? "-planted" : ""}/${seed}`;
    const shared = {
      scenario: template.name,
      scenario_id: instance,
      scenario_version: version,
      seed,
      planted: design.plant,
    };
    return [...new Set(design.models)].flatMap((models) =>
      protocols.map((protocol) => ({
        id: `${instance}/${protocol.name}/${models}`,
        scenario,
        protocol,
        seed,
        models: models.split("+"),
        metadata: { ...shared, protocol: protocol.name, models },
      })),
    );
  });
}
