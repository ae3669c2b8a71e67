import { sum } from "d3-array";
import { getOrAdd } from "@/lib/get-or-add";
import { clusteredShare } from "@/lib/stats/clusters";
import { type Weighted, weightedMean } from "@/lib/stats/weighted";
import { NO_VALUE } from "@/lib/transcript/metadata";
import { AgentTally, forEachAgent } from "./agents";
import { sizeOf } from "./summary";
import { countOf, inOrderOfName, nameOf, type Unit } from "./units";

const MOST_ROLES = 12;
const MOST_MODELS = 8;

function commonest<Group>(groups: Map<string, Group>, most: number, agentsIn: (group: Group) => number) {
  const known = [...inOrderOfName(groups)].filter(([name]) => name !== NO_VALUE);
  const kept = new Set(known.toSorted(([, a], [, b]) => agentsIn(b) - agentsIn(a)).slice(0, most));
  return { groups: known.filter((group) => kept.has(group)), omitted: known.length - kept.size };
}

const newTally = () => new AgentTally();

export function byRole(units: Unit[], label: string) {
  const tallies = new Map<string, AgentTally>();
  forEachAgent(units, label, (unit, speaker, flagged) =>
    getOrAdd(tallies, nameOf(unit.summary, speaker, "role"), newTally).add(unit, flagged),
  );
  const { groups, omitted } = commonest(tallies, MOST_ROLES, ({ agents }) => agents);
  const roles = groups.map(([role, tally]) => ({ role, ...tally.rate() }));
  return { roles: roles.sort((a, b) => (b.rate?.value ?? 0) - (a.rate?.value ?? 0)), omitted };
}

/** A cell is the share flagged among agents on the row's model, in conversations with the column's. Units are whole conversations. */
export function byModel(units: Unit[], label: string) {
  const rows = new Map<string, { agents: number; partners: Map<string, AgentTally> }>();
  const newRow = () => ({ agents: 0, partners: new Map<string, AgentTally>() });
  forEachAgent(units, label, (unit, speaker, flagged) => {
    const row = getOrAdd(rows, nameOf(unit.summary, speaker, "model"), newRow);
    row.agents += sizeOf(unit.summary);
    const met: string[] = [];
    for (const other of unit.speakers) {
      const partner = nameOf(unit.summary, other, "model");
      if (other === speaker || met.includes(partner)) continue;
      met.push(partner);
      getOrAdd(row.partners, partner, newTally).add(unit, flagged);
    }
  });
  const { groups, omitted } = commonest(rows, MOST_MODELS, ({ agents }) => agents);
  const models = groups.map(([model]) => model);
  const cells = groups.map(([, { partners }]) => models.map((partner) => (partners.get(partner) ?? newTally()).rate()));
  return { models, cells, omitted };
}

export function panelsOf(units: Unit[]) {
  const panels = units.flatMap((unit) => {
    const { panel } = unit.summary;
    return panel?.rounds
      ? { panel, size: sizeOf(unit.summary), quiet: countOf(unit, panel.quietRounds, panel.rounds) }
      : [];
  });
  if (panels.length === 0) return null;
  const meanOf = (key: "sameModel" | "similarity") =>
    weightedMean(panels.flatMap(({ panel, size }): Weighted[] => (panel[key] === null ? [] : [[panel[key], size]])));
  const quiet = clusteredShare(panels.map((each) => each.quiet));
  return {
    conversations: sum(panels, ({ size }) => size),
    rounds: quiet.total,
    quiet: quiet.share(),
    sameModel: meanOf("sameModel") ?? null,
    similarity: meanOf("similarity") ?? null,
  };
}
