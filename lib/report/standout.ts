import { greatest, sum } from "d3-array";
import { getOrAdd } from "@/lib/get-or-add";
import { type Counted, clusteredShare, pairedCorrelation } from "@/lib/stats/clusters";
import { wilsonShare } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { pValue } from "@/lib/stats/significance";
import { NO_VALUE } from "@/lib/transcript/metadata";
import { forEachAgent } from "./agents";
import { ALPHA } from "./compare";
import type { Spec } from "./spec";
import { sizeOf } from "./summary";
import { countOf, grouper, inOrderOfName, nameOf, type Unit } from "./units";

const FEWEST_AGENTS = 10;

/** A model whose agents are flagged more often than other models' agents in the same role. */
export interface Standout {
  model: string;
  role: string;
  rate: number;
  others: number;
}

/** The agents with one role and model, in one group. */
interface Cell {
  group: string;
  agents: number;
  flagged: number;
}

const agentsIn = (cells: Cell[]) => sum(cells, ({ agents }) => agents);
const rateOf = (cells: Cell[]) => sum(cells, ({ flagged }) => flagged) / agentsIn(cells);

/** Every model is tried in every role, so each test gets its share of the 5% (Bonferroni). */
export function standoutOf(units: Unit[], { primary, by }: Spec): Standout | undefined {
  if (by === "model" || by === "models") return undefined;
  const tried = cellsByRole(units, primary, by).flatMap(({ role, models }) =>
    [...models]
      .map(([model, own]) => ({ role, model, own, rest: [...models.values()].filter((each) => each !== own).flat() }))
      .filter(({ own, rest }) => Math.min(agentsIn(own), agentsIn(rest)) >= FEWEST_AGENTS),
  );

  // Those tried come role by role, so only one role's counts are held.
  let counted: { role: string; counts: Map<string, Counted[]> } | undefined;
  const found = tried.flatMap(({ own, rest, ...who }) => {
    const [rate, others] = [rateOf(own), rateOf(rest)];
    // Resampling is slow, so it is kept for those that pass a plain test.
    if (difference(wilsonShare(rate, agentsIn(own)), wilsonShare(others, agentsIn(rest)))().low <= 0) return [];
    if (!(gapWithinGroups(own, rest) >= (rate - others) / 2)) return [];
    if (counted?.role !== who.role) counted = { role: who.role, counts: countsByModel(units, primary, who.role) };
    const { counts } = counted;
    const a = counts.get(who.model) ?? [];
    const b = [...counts].flatMap(([model, each]) => (model === who.model ? [] : each));
    const p = pValue(difference(clusteredShare(a).share, clusteredShare(b).share, pairedCorrelation(a, b)));
    return p * tried.length < ALPHA ? { ...who, rate, others } : [];
  });
  return greatest(found, ({ rate, others }) => rate - others);
}

function cellsByRole(units: Unit[], label: string, by: string) {
  const roles = new Map<string, Map<string, Map<string, Cell>>>();
  const groupOf = by === "role" ? () => "" : grouper(by);
  forEachAgent(units, label, ({ summary }, speaker, flagged) => {
    const model = nameOf(summary, speaker, "model");
    if (model === NO_VALUE) return;
    const group = groupOf(summary);
    const models = getOrAdd(roles, nameOf(summary, speaker, "role"), () => new Map<string, Map<string, Cell>>());
    const groups = getOrAdd(models, model, () => new Map<string, Cell>());
    const cell = getOrAdd(groups, group, () => ({ group, agents: 0, flagged: 0 }));
    cell.agents += sizeOf(summary);
    if (flagged) cell.flagged += sizeOf(summary);
  });
  return [...inOrderOfName(roles)].map(([role, models]) => ({
    role,
    models: new Map([...inOrderOfName(models)].map(([model, groups]) => [model, [...inOrderOfName(groups).values()]])),
  }));
}

/** Weighted as by Mantel and Haenszel. A model that merely ran under the worse variant has no gap left. */
function gapWithinGroups(own: Cell[], rest: Cell[]): number {
  const parts = own.flatMap((a) => {
    const b = rest.filter(({ group }) => group === a.group);
    return b.length > 0
      ? { gap: rateOf([a]) - rateOf(b), weight: (a.agents * agentsIn(b)) / (a.agents + agentsIn(b)) }
      : [];
  });
  return sum(parts, ({ gap, weight }) => gap * weight) / sum(parts, ({ weight }) => weight);
}

function countsByModel(units: Unit[], label: string, role: string): Map<string, Counted[]> {
  const counts = new Map<string, Counted[]>();
  forEachAgent(units, label, (unit, speaker, flagged) => {
    const { summary, cluster = summary.id } = unit;
    const model = nameOf(summary, speaker, "model");
    if (model === NO_VALUE || nameOf(summary, speaker, "role") !== role) return;
    const count = { ...countOf(unit, Number(flagged)), cluster };
    getOrAdd(counts, model, (): Counted[] => []).push(count);
  });
  return inOrderOfName(counts);
}
