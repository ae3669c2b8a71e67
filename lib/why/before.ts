import { groups, quantile, sum } from "d3-array";
import { type Estimate, upperTail, wilsonShare } from "@/lib/stats/intervals";
import { holm } from "@/lib/stats/significance";
import { CUES, type Lead, leadTo } from "./cues";
import type { Course } from "./trace";

export const FEWEST_FIRST_FLAGS = 10;
const FEWEST_HITS = 5;
const MOST_SHOWN = 3;
const FALSE_ALARM_CHANCE = 0.05;

export interface Precursor {
  name: string;
  /** How many first flags it came before. */
  hits: number;
  share: Estimate;
  /** Its share before unflagged turns, weighted to the roles and places of the first flags. */
  usual: number;
}

export interface Before {
  /** First flags that have a message before them, and an unflagged turn to be compared with. */
  firstFlags: number;
  comparedWith: number;
  precursors: Precursor[];
}

interface AtRisk {
  conversation: number;
  stratum: string;
  flagged: boolean;
  lead: Lead;
}

function turnsAtRisk(courses: Course[]): AtRisk[] {
  return courses.flatMap(({ moments, first, steps, isCase, isControl }, conversation) =>
    moments.flatMap(({ turn, counted, flagged, stratum }) => {
      if (!counted || turn > (first?.turn ?? turn) || !(flagged ? isCase : isControl)) return [];
      const lead = leadTo(steps, turn);
      return lead ? [{ conversation, stratum, flagged, lead }] : [];
    }),
  );
}

/**
 * A one-sided Mantel–Haenszel test with a continuity correction. A conversation's turns are alike, so where the
 * variance between conversations is the greater, it is used instead.
 */
function compare(strata: AtRisk[][], holds: (lead: Lead) => boolean) {
  const pulls = new Map<number, number>();
  let [hits, usual, variance] = [0, 0, 0];
  for (const turns of strata) {
    const cued = turns.map(({ lead }) => Number(holds(lead)));
    const flags = sum(turns, ({ flagged }) => Number(flagged));
    const own = sum(turns, ({ flagged }, at) => (flagged ? cued[at] : 0));
    const [size, all] = [turns.length, sum(cued)];
    hits += own;
    usual += (flags * (all - own)) / (size - flags);
    variance += (flags * (size - flags) * all * (size - all)) / (size ** 2 * (size - 1));
    turns.forEach(({ conversation, flagged }, at) => {
      const pull = (Number(flagged) - flags / size) * ((cued[at] as number) - all / size);
      pulls.set(conversation, (pulls.get(conversation) ?? 0) + pull);
    });
  }
  const excess = sum(pulls.values());
  const between = sum(pulls.values(), (pull) => (pull - excess / pulls.size) ** 2);
  const isTestable = hits >= FEWEST_HITS && variance > 0;
  return { hits, usual, p: isTestable ? upperTail((excess - 0.5) / Math.sqrt(Math.max(variance, between))) : 1 };
}

/** What came just before first flags more often than before comparable turns with no flag yet, beyond chance. */
export function findPrecursors(courses: Course[]): Before {
  const strata = groups(turnsAtRisk(courses), ({ stratum }) => stratum)
    .map(([, turns]) => turns)
    .filter((turns) => turns.some(({ flagged }) => flagged) && turns.some(({ flagged }) => !flagged));
  const turns = strata.flat();
  const firstFlags = turns.filter(({ flagged }) => flagged).length;
  const counts = { firstFlags, comparedWith: turns.length - firstFlags };
  if (firstFlags < FEWEST_FIRST_FLAGS) return { ...counts, precursors: [] };

  const sizes = turns.map(({ lead }) => lead.partner?.bytes);
  const lengths = { short: quantile(sizes, 0.25) ?? 0, long: quantile(sizes, 0.75) ?? 0 };
  const tests = CUES.map(({ name, holds }) => ({ name, ...compare(strata, (lead) => holds(lead, lengths)) }));
  // Half the allowance, since the normal curve flatters a rare cue.
  const isClear = holm(tests.map(({ p }) => p)).map((p) => p < FALSE_ALARM_CHANCE / 2);
  const precursors = tests
    .filter(({ hits, usual }, at) => isClear[at] && hits > usual)
    .sort((a, b) => b.hits - b.usual - (a.hits - a.usual))
    .slice(0, MOST_SHOWN)
    .map(({ name, hits, usual }) => ({
      name,
      hits,
      share: wilsonShare(hits / firstFlags, firstFlags)(),
      usual: usual / firstFlags,
    }));
  return { ...counts, precursors };
}
