import { group, rollup } from "d3-array";
import { clip } from "@/lib/display";
import { type Weighted, weightedMedian } from "@/lib/stats/weighted";
import { metadataGroup, NO_VALUE } from "@/lib/transcript/metadata";
import { countConversations, type Summary } from "./summary";
import { inOrderOfName, type Unit } from "./units";

const MOST_VALUES = 8;

export type OutcomeNamer = (summary: Summary) => string;

/** Names a conversation by its outcome field, given how they `all` ended. Many numbers are cut at their median, and rare words are pooled. */
export function outcomeNamer(all: Summary[], key: string): OutcomeNamer {
  const valueIn = ({ metadata }: Summary) => metadataGroup(metadata, key);
  const counts = rollup(
    all.filter(({ state }) => state === "classified"),
    countConversations,
    valueIn,
  );
  counts.delete(NO_VALUE);
  const nameOf = namer([...counts].map(([value, count]) => ({ value, count })));
  return (summary) => {
    const value = valueIn(summary);
    return value === NO_VALUE ? NO_VALUE : nameOf(value);
  };
}

export function splitByOutcome(units: Unit[], nameOf: OutcomeNamer): Map<string, Unit[]> {
  return inOrderOfName(group(units, ({ summary }) => nameOf(summary)));
}

function namer(values: { value: string; count: number }[]): (value: string) => string {
  if (values.length > MOST_VALUES && values.every(({ value }) => Number.isFinite(Number(value)))) {
    const numbers = values.map(({ value, count }): Weighted => [Number(value), count]);
    const cut = Number(weightedMedian(numbers)?.toPrecision(4));
    if (numbers.some(([value]) => value > cut))
      return (value) => (Number(value) > cut ? `over ${cut}` : `${cut} or less`);
    return (value) => (Number(value) < cut ? `under ${cut}` : String(cut));
  }
  const kept = values.toSorted((a, b) => b.count - a.count).slice(0, MOST_VALUES);
  return (value) => (kept.some((each) => each.value === value) ? clip(value, 60) : "(other)");
}
