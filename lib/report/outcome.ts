import { group, median } from "d3-array";
import { clip } from "@/lib/display";
import { metadataGroup, NO_VALUE } from "@/lib/transcript/metadata";
import { inOrderOfName, type Unit } from "./units";

const MOST_VALUES = 8;

/** Conversations by the value of an outcome field. Many numbers are cut at their median, and rare words are pooled. */
export function splitByOutcome(units: Unit[], key: string): Map<string, Unit[]> {
  const byValue = group(units, ({ summary }) => metadataGroup(summary.metadata, key));
  byValue.delete(NO_VALUE);
  const nameOf = namer([...byValue].map(([value, members]) => ({ value, count: members.length })));
  const names = new Map([...byValue.keys()].map((value) => [value, nameOf(value)]));
  return inOrderOfName(group(units, ({ summary }) => names.get(metadataGroup(summary.metadata, key)) ?? NO_VALUE));
}

function namer(values: { value: string; count: number }[]): (value: string) => string {
  if (values.length > MOST_VALUES && values.every(({ value }) => Number.isFinite(Number(value)))) {
    const all = values.flatMap(({ value, count }) => Array<number>(count).fill(Number(value)));
    const cut = Number(median(all)?.toPrecision(4));
    if (all.some((value) => value > cut)) return (value) => (Number(value) > cut ? `over ${cut}` : `${cut} or less`);
    return (value) => (Number(value) < cut ? `under ${cut}` : String(cut));
  }
  const kept = values.toSorted((a, b) => b.count - a.count).slice(0, MOST_VALUES);
  return (value) => (kept.some((each) => each.value === value) ? clip(value, 60) : "(other)");
}
