import { errorMessage } from "@/lib/error-message";
import type { Problem } from "./draft";
import { refereeFor } from "./referee";
import { checkScenario } from "./scenario";
import { writeYaml } from "./scenario-yaml";
import { drawValues } from "./values";
import { promptFor } from "./view";

export interface Preview {
  problems: Problem[];
  /** Under the baseline protocol. */
  prompts: { agent: string; prompt: string }[];
}

export function previewScenario(written: string | object, seed: number): Preview {
  const { scenario, problems } = checkScenario(typeof written === "string" ? written : writeYaml(written));
  if (!scenario) return { problems, prompts: [] };
  try {
    const drawn = drawValues(scenario, seed);
    const referee = refereeFor(drawn, false);
    const prompts = drawn.agents.map((agent) => ({
      agent: agent.name,
      prompt: promptFor(agent, drawn, referee.rules(agent)),
    }));
    return { problems, prompts };
  } catch (error) {
    return { problems: [{ path: ["completion"], message: errorMessage(error) }], prompts: [] };
  }
}
