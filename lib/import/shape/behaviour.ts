import { extent, groups, mean, pairs, range, sum } from "d3-array";
import { changes, comesBack } from "../turn-taking";
import { type Column, isNumber, share, type Values } from "./columns";

const LARGEST_NUMBERED_CAST = 6;

/** The places of the rows of each conversation. */
export type Groups = number[][];

export function groupBy(values: Values): Groups {
  return groups(range(values.length), (place) => values[place]).map(([, places]) => places);
}

export function oneGroup(length: number): Groups {
  return [range(length)];
}

export function valuesIn({ values }: Column, group: number[]): string[] {
  return group.flatMap((place) => values[place] ?? []);
}

/** How often the value changes from one row of a conversation to the next, from 0 to 1. */
export function alternation(column: Column, conversations: Groups): number {
  const lists = conversations.map((group) => valuesIn(column, group));
  const steps = sum(lists, (list) => Math.max(0, list.length - 1));
  return steps === 0 ? 0 : sum(lists, changes) / steps;
}

export function takesTurns(column: Column, conversations: Groups): boolean {
  return conversations.some((group) => comesBack(valuesIn(column, group)));
}

/** Whether each value has one unbroken run of rows. */
export function liesInRuns({ present, distinct }: Column): boolean {
  return changes(present) + 1 === distinct;
}

/** Whether each value of `a` always goes with the same value of `b`. */
export function determines(a: Column, b: Column): boolean {
  const known = groupBy(a.values).filter(([first = 0]) => a.values[first] !== undefined);
  return known.every((group) => new Set(valuesIn(b, group)).size <= 1);
}

/** Whether the numbers count the rows of each group, up or down, from the same start. */
export function countsWithin(column: Column, conversations: Groups): boolean {
  if (share(column, isNumber) < 1) return false;
  const counts = (group: number[]) => {
    const numbers = valuesIn(column, group).map(Number);
    const first = Math.min(...numbers);
    const isUnbroken = new Set(numbers).size === group.length && Math.max(...numbers) - first === group.length - 1;
    return Number(isUnbroken && (first === 0 || first === 1));
  };
  return (mean(conversations, counts) ?? 0) >= 0.75;
}

/** Whether the numbers mostly go up by one when they change, further than a cast of numbered speakers would. */
export function countsUp({ present, distinct }: Column): boolean {
  const steps = sum(pairs(present), ([before, after]) => Number(Number(after) - Number(before) === 1));
  return distinct > LARGEST_NUMBERED_CAST && steps > changes(present) * 0.7;
}

/** Whether the numbers run from the same start in every group, as rounds do. */
export function startsAfresh(column: Column, conversations: Groups): boolean {
  const ranges = conversations.map((group) => extent(valuesIn(column, group), Number));
  return ranges.every(([least = 0, most = 0]) => least === ranges[0]?.[0] && most > least);
}
