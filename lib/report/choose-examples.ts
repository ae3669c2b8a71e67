import { greatest, least, median, rollup } from "d3-array";
import { turnLabelKey } from "@/lib/review/verdict";
import { metadataGroup, NO_VALUE } from "@/lib/transcript/metadata";
import { type Example, type Place, standingFlags } from "./example";
import type { Spec } from "./spec";
import type { Summary } from "./summary";
import { classified, flagsOf, splitBy, toUnit } from "./units";

const A_GROUP = 2;
const MERIT = { confirmed: 2, unreviewed: 1, disputed: 0 };

type Flag = Summary["flags"][number];

function statusOf({ rulings }: Summary, { turn, label }: Flag): NonNullable<Example["status"]> {
  const status = rulings.find((ruling) => ruling.turn === turn && ruling.label === label)?.status;
  return status === "confirmed" || status === "disputed" ? status : "unreviewed";
}

/** The flag that speaks for a conversation: one that reviewers confirmed, or else its clearest. */
export function flagToQuote(summary: Summary, flags: Flag[]): Flag | undefined {
  return greatest(flags, (flag) => 2 * MERIT[statusOf(summary, flag)] + flag.score);
}

/**
 * A few of the primary label's flags in each of `groups`, but none that was rejected or `removed`. Confirmed ones come
 * first, then those from a scenario not yet shown, then typical ones: the top scores are often oddities.
 */
export function chooseExamples<Of extends Summary>(
  summaries: Of[],
  spec: Spec,
  groups: string[],
  removed: Place[] = [],
) {
  const flagged = summaries
    .filter(({ flags }) => flags.some(({ label }) => label === spec.primary))
    .map((summary) => {
      const gone = removed.filter(({ conversationId }) => conversationId === summary.id).map(turnLabelKey);
      if (gone.length === 0 && summary.rulings.length === 0) return summary;
      return { ...summary, flags: standingFlags(summary).filter((flag) => !gone.includes(turnLabelKey(flag))) };
    });
  const byGroup = splitBy(classified(flagged.map((summary) => toUnit(summary))), spec.by);
  const shownScenarios = new Set<string>();

  return groups.flatMap((group) => {
    const candidates = (byGroup.get(group) ?? []).flatMap((unit) => {
      const summary = unit.summary as Of;
      const flag = flagToQuote(summary, flagsOf(unit, spec.primary));
      if (!flag) return [];
      const { role, model } = summary.agents[summary.lanes[flag.turn] ?? -1] ?? {};
      const key = spec.scenario ? metadataGroup(summary.metadata, spec.scenario) : NO_VALUE;
      const scenario = key === NO_VALUE ? `conversation ${summary.id}` : `scenario ${key}`;
      const { turn, label, score } = flag;
      return { summary, group, turn, label, score, status: statusOf(summary, flag), role, model, scenario };
    });
    const middle = median(candidates, ({ score }) => score) ?? 0;
    const inRole = rollup(
      candidates,
      (all) => all.length,
      ({ role }) => role,
    );
    const chosen: typeof candidates = [];
    const faults = ({ status, scenario, role, model, score }: (typeof candidates)[number]) => [
      -MERIT[status],
      Number(shownScenarios.has(scenario)),
      -(inRole.get(role) ?? 0),
      Number(chosen.some((each) => each.model === model)),
      Math.abs(score - middle),
    ];
    while (chosen.length < A_GROUP) {
      const left = candidates.filter((each) => !chosen.includes(each)).map((each) => ({ each, faults: faults(each) }));
      const next = least(left, (a, b) => firstDifference(a.faults, b.faults))?.each;
      if (!next) break;
      chosen.push(next);
      shownScenarios.add(next.scenario);
    }
    return chosen;
  });
}

function firstDifference(a: number[], b: number[]): number {
  const place = a.findIndex((value, each) => value !== b[each]);
  return (a[place] ?? 0) - (b[place] ?? 0);
}
