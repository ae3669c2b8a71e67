import { greatest, group, rollup } from "d3-array";
import type { Adjustment } from "./adjustment";

/** Zero-width spaces, marks of direction and soft hyphens. Joiners stay, as they change how a script is written. */
const INVISIBLE = /[\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060\uFEFF]/g;

function tidy(name: string): string {
  return name.replace(INVISIBLE, "").replace(/\s+/g, " ").trim();
}

/** What all spellings of a name have in common, whatever their case, spacing and Unicode form. */
export function spellingKey(name: string): string {
  return tidy(name.normalize("NFKC")).toLowerCase();
}

/**
 * Reads `guest`, `guest ` and `GUEST` as one speaker, under the commonest spelling, or the first of those that tie.
 * Give it the name on every turn. `speakerOf` holds each of them.
 */
export function mergeSpellings(names: Iterable<string>): { speakerOf: Map<string, string>; adjustments: Adjustment[] } {
  const uses = rollup(
    names,
    (all) => all.length,
    (name) => name,
  );
  const speakerOf = new Map<string, string>();
  const adjustments: Adjustment[] = [];
  for (const spellings of group(uses.keys(), spellingKey).values()) {
    const commonest = greatest(spellings, (spelling) => uses.get(spelling)) ?? "";
    const speaker = spellings.length > 1 ? tidy(commonest) || commonest : commonest;
    for (const spelling of spellings) speakerOf.set(spelling, speaker);
    const others = spellings.filter((spelling) => spelling !== speaker);
    if (others.length > 0) adjustments.push({ kind: "merged", speaker, spellings: others });
  }
  return { speakerOf, adjustments };
}
