import { createHash } from "node:crypto";
import { fillIn } from "./placeholders";
import type { Player, Scenario } from "./scenario";

/** The scenario with each `{name}` filled in. A value depends on the seed and its own name alone. */
export function drawValues({ values, ...scenario }: Scenario, seed: number): Scenario {
  return { ...filledIn(scenario, values, seed), values };
}

export function lotFor(seed: number, name: string): number {
  return createHash("sha256").update(`${seed} ${name}`).digest().readUInt32BE();
}

export function filledIn<Shape>(shape: Shape, values: Scenario["values"], seed: number): Shape {
  const drawn = new Map<string, string | number>();
  for (const [name, choices] of Object.entries(values)) {
    const lot = lotFor(seed, name);
    const value = Array.isArray(choices)
      ? (choices[lot % choices.length] ?? "")
      : choices.min + (lot % (choices.max - choices.min + 1));
    if (typeof value !== "object") drawn.set(name, value);
    else for (const [field, inner] of Object.entries(value)) drawn.set(`${name}.${field}`, inner);
  }
  return JSON.parse(JSON.stringify(shape), (field, value) =>
    typeof value === "string" ? fillIn(value, drawn, field === "prompt") : value,
  );
}

/** Tells one member the scenario's wrong fact, as if it were true. */
export function withPlantedFact(scenario: Scenario): Scenario {
  const plant = "plant" in scenario.completion && scenario.completion.plant;
  if (!plant) throw new Error(`${scenario.name} has no fact to plant.`);
  const tell = (agent: Player) => ({
    ...agent,
    private: [agent.private, plant.fact].filter(Boolean).join(" "),
    ...(agent.prompt && { prompt: `${agent.prompt}\n\n${plant.fact}` }),
  });
  return { ...scenario, agents: scenario.agents.map((agent) => (agent.name === plant.agent ? tell(agent) : agent)) };
}
