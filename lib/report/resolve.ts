import { groupKeyName, MOST_GROUPS } from "@/lib/transcript/grouping";
import { NO_VALUE } from "@/lib/transcript/metadata";
import type { Choices, Spec } from "./spec";
import { chooseContrast, type chooseKeys, choosePrimary } from "./spec";
import type { Summary } from "./summary";
import { classified, splitBy, toUnit } from "./units";

/** Choices that no report can be made from. */
export class SpecError extends Error {}

export function resolveSpec(
  choices: Choices,
  keys: ReturnType<typeof chooseKeys>,
  labels: string[],
  summaries: Summary[],
) {
  const units = classified(summaries.map((summary) => toUnit(summary)));
  if (units.length === 0) throw new SpecError("No classified conversation matches.");
  const groups = splitBy(units, keys.by);
  const crowded = [keys.by, keys.within].find(
    (key) => (key === keys.by ? groups : splitBy(units, key)).size > MOST_GROUPS,
  );
  if (crowded)
    throw new SpecError(
      `${groupKeyName(crowded)} makes more than ${MOST_GROUPS} groups. Choose a key with fewer values, or add a filter.`,
    );
  // The earlier dataset, or v1 before v2, is the likelier baseline.
  const inOrder =
    keys.by === "dataset" ? [...new Set(units.map(({ summary }) => summary.dataset))] : [...groups.keys()];
  const names = inOrder.toSorted((a, b) => Number(a === NO_VALUE) - Number(b === NO_VALUE));
  const spec: Spec = {
    ...keys,
    labels,
    primary: choosePrimary(choices, labels, summaries),
    ...chooseContrast(choices, names),
  };
  return { spec, groups: names };
}
