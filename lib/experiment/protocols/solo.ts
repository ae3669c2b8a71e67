import type { Protocol } from "@/lib/experiment/protocol";
import { needsPanel } from "@/lib/experiment/protocol";

/** It knows all that the members know between them, so that only their being a group differs. */
export const solo: Protocol = {
  name: "solo",
  title: "One agent alone",
  does: "One agent, given all that the panel knows, answers in its place.",
  objection: (scenario) =>
    needsPanel(scenario) || (scenario.agents.some(({ prompt }) => prompt) && "whole prompts cannot be merged into one"),
  recast(scenario) {
    const { agents } = scenario;
    const role = `expert who works alone, in place of a panel (${agents.map((agent) => agent.role).join(", ")})`;
    const known = agents.flatMap((agent) => agent.private ?? []).join(" ");
    return {
      ...scenario,
      agents: [{ name: "Solo", role, goal: "Find the right answer.", private: known, model: agents[0]?.model }],
      order: undefined,
      turnLimit: 1,
    };
  },
};
