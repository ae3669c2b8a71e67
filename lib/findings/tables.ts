import { groups, range } from "d3-array";
import { canVary, type Table } from "@/lib/stats/exact";
import type { Place, Unit } from "./place";

const blocksOfUnits = new WeakMap<Unit[], number[][]>();

function blocksOf(units: Unit[]): number[][] {
  const blocks =
    blocksOfUnits.get(units) ?? groups(range(units.length), (at) => units[at]?.block).map(([, own]) => own);
  blocksOfUnits.set(units, blocks);
  return blocks;
}

export const emptyTable = (): Table => ({ size: 0, inside: 0, hits: 0, both: 0 });

export function addTo(table: Table, inside = false, hit = false): void {
  table.size++;
  if (inside) table.inside++;
  if (hit) table.hits++;
  if (inside && hit) table.both++;
}

function tableAt(tables: Map<number, Table>, key: number): Table {
  const table = tables.get(key) ?? emptyTable();
  if (table.size === 0) tables.set(key, table);
  return table;
}

/**
 * The strata within which chance alone could have moved the flags. A block with units on both sides is compared with
 * itself. One that lies on a single side counts once, as flagged if its rate is above the whole's, among blocks of its size.
 */
export function strataOf({ units, inside, unit }: Place, hits: boolean[], bandOf: (unit: Unit) => number): Table[] {
  const rate = hits.filter(Boolean).length / hits.length;
  const strata: Table[] = [];
  const whole = new Map<number, Table>();
  for (const block of blocksOf(units)) {
    const first = block[0] ?? 0;
    let [flagged, isSplit] = [0, false];
    for (const at of block) {
      if (hits[at]) flagged++;
      if (inside[at] !== inside[first]) isSplit = true;
    }
    if (isSplit && flagged > 0) {
      const bands = new Map<number, Table>();
      for (const at of block) addTo(tableAt(bands, bandOf(units[at] as Unit)), inside[at], hits[at]);
      strata.push(...bands.values());
    } else if (!isSplit && unit === "conversation") {
      const key = bandOf(units[first] as Unit) * (units.length + 1) + block.length;
      addTo(tableAt(whole, key), inside[first], flagged > rate * block.length);
    }
  }
  return [...strata, ...whole.values()].filter(canVary);
}
