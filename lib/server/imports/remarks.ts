import type { Remark } from "@/lib/import/remark";
import { storable } from "@/lib/storable";

const MOST_KEPT = 100;

/** Each remark once, with warnings first so that notes cannot crowd them out. */
export function mergeRemarks(stored: Remark[], found: Remark[]): Remark[] {
  const cleaned = found.map((remark) => ({
    ...remark,
    message: storable(remark.message),
    path: remark.path && storable(remark.path),
  }));
  const distinct = new Map([...stored, ...cleaned].map((remark) => [`${remark.path}\n${remark.message}`, remark]));
  const isNote = ({ level }: Remark) => Number(level === "note");
  return [...distinct.values()].sort((a, b) => isNote(a) - isNote(b)).slice(0, MOST_KEPT);
}
