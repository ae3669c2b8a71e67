import { PROTOCOLS } from "./protocols";
import type { Scenario } from "./scenario";
import { ownAgentObjection } from "./seating";

export type OfferedScenario = ReturnType<typeof offerScenario>;

/** What a form needs of a scenario, as plain data: its seats, and why any protocol does not fit. */
export function offerScenario(found: { id: string; version: number | null; scenario: Scenario }) {
  const { id, version, scenario } = found;
  const { name, description, label, agents, turnLimit, completion } = scenario;
  return {
    ...{ id, version, name, description, label, turnLimit },
    agents: agents.map(({ name, role, model }) => ({ name, role, model })),
    canPlant: "plant" in completion && completion.plant !== undefined,
    protocols: PROTOCOLS.map((protocol) => ({
      name: protocol.name,
      title: protocol.title,
      does: protocol.does,
      addsSpeaker: protocol.afterRound !== undefined,
      objection: protocol.objection?.(scenario) || undefined,
      ownAgentObjection: ownAgentObjection(protocol),
    })),
  };
}
