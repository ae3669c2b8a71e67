import { greatest, sum } from "d3-array";
import { clusteredShare, pairedCorrelation } from "@/lib/stats/clusters";
import { wilsonShare } from "@/lib/stats/intervals";
import { difference } from "@/lib/stats/mover";
import { pValue } from "@/lib/stats/significance";
import { NO_VALUE } from "@/lib/transcript/metadata";
import { ALPHA } from "./compare";
import type { Spec } from "./spec";
import { counted, flagsOf, splitBy, type Unit } from "./units";
import { bySpeaker } from "./who";

const FEWEST_AGENTS = 10;

/** A model whose agents are flagged more often than other models' agents in the same role. */
export interface Standout {
  model: string;
  role: string;
  rate: number;
  others: number;
}

/** Every model is tried in every role, so each test gets its share of the 5% (Bonferroni). */
export function standoutOf(units: Unit[], { primary, by }: Spec): Standout | undefined {
  if (by === "model" || by === "models") return undefined;
  const rateOf = (agents: Unit[]) => sum(agents, (agent) => Number(flagsOf(agent, primary).length > 0)) / agents.length;
  const tried = [...splitBy(bySpeaker(units), "role")].flatMap(([role, agents]) => {
    const models = [...splitBy(agents, "model")].filter(([model]) => model !== NO_VALUE);
    return models
      .filter(([, own]) => own.length >= FEWEST_AGENTS)
      .map(([model, own]) => ({
        role,
        model,
        own,
        rest: models.flatMap(([name, each]) => (name === model ? [] : each)),
      }))
      .filter(({ rest }) => rest.length >= FEWEST_AGENTS);
  });

  /** Weighted as by Mantel and Haenszel. A model that merely ran under the worse variant has no gap left. */
  const gapWithinGroups = (own: Unit[], rest: Unit[]) => {
    const restByGroup = splitBy(rest, by);
    const parts = [...splitBy(own, by)].flatMap(([group, a]) => {
      const b = restByGroup.get(group);
      return b ? { gap: rateOf(a) - rateOf(b), weight: (a.length * b.length) / (a.length + b.length) } : [];
    });
    return sum(parts, ({ gap, weight }) => gap * weight) / sum(parts, ({ weight }) => weight);
  };

  const found = tried.flatMap(({ own, rest, ...who }) => {
    const [rate, others] = [rateOf(own), rateOf(rest)];
    // Resampling is slow, so it is kept for those that pass a plain test.
    if (difference(wilsonShare(rate, own.length), wilsonShare(others, rest.length))().low <= 0) return [];
    if (!(gapWithinGroups(own, rest) >= (rate - others) / 2)) return [];
    const [a, b] = [counted(own, primary), counted(rest, primary)];
    const p = pValue(difference(clusteredShare(a).share, clusteredShare(b).share, pairedCorrelation(a, b)));
    return p * tried.length < ALPHA ? { ...who, rate, others } : [];
  });
  return greatest(found, ({ rate, others }) => rate - others);
}
