import { greatest, groups, range, sort, sum } from "d3-array";
import { capital, clip } from "@/lib/display";
import { deedOf } from "./deed";
import { countConversations, type Example, type Flagged, type Group, type Read } from "./flagged";
import { byTrait } from "./traits";
import { mostTypical } from "./typical";

const MOST_PATTERNS = 6;
const FEWEST_FOR_DEED = 2;
/** Two texts often share a phrase by chance. */
const FEWEST_FOR_PHRASE = 3;
const SMALLEST_SHARE = 0.03;
/** Narrow patterns give way to broad ones until those shown hold this share of the flags. */
const ENOUGH_COVERED = 0.8;
const NAME_LENGTH = 110;

export interface Pattern {
  name: string;
  flags: number;
  conversations: number;
  example: Example;
}

const bySize = (a: Group, b: Group) => b.members.length - a.members.length;

/**
 * The commonest patterns, with each flag in at most one. Flags are grouped by what their reasons say was done. Where
 * that is vague they are grouped by the wording of their evidence or of a judge's reasons, and failing that by the
 * vague deed after all.
 */
export function findPatterns(flags: Flagged[], byJudge: boolean): Pattern[] {
  const read = flags.map((flag) => {
    const speaker = flag.agents.find(({ name }) => name === flag.speaker) ?? { name: flag.speaker };
    return { ...flag, ...deedOf(flag.reason, speaker, flag.agents) };
  });
  const fewest = (floor: number) => Math.max(floor, SMALLEST_SHARE * flags.length);
  const byDeed = (among: Read[]): Group[] =>
    groups(among, ({ deed }) => deed)
      .filter(([deed, members]) => deed && members.length >= fewest(FEWEST_FOR_DEED))
      .map(([deed, members]) => ({ name: capital(deed), members }));
  const outside = (found: Group[]) => {
    const taken = new Set(found.flatMap(({ members }) => members));
    return read.filter((flag) => !taken.has(flag));
  };

  const telling = byDeed(read.filter(({ isVague }) => !isVague));
  const phrased = byTrait(outside(telling), fewest(FEWEST_FOR_PHRASE), MOST_PATTERNS, byJudge);
  const withPhrases = (number: number): (Group & { isRest?: boolean })[] => {
    const narrow = [...telling, ...phrased.slice(0, number)];
    const broad = byDeed(outside(narrow)).map(({ name, members }) => {
      const deed = members[0]?.deed;
      const isRest = read.filter((flag) => flag.deed === deed).length > members.length;
      return { name, members, isRest };
    });
    return [...narrow, ...broad].sort(bySize).slice(0, MOST_PATTERNS);
  };
  // Of those that cover enough, `greatest` takes the first, which has the most phrases.
  const shown = greatest(range(phrased.length, -1, -1).map(withPhrases), (found) =>
    Math.min(
      ENOUGH_COVERED * flags.length,
      sum(found, ({ members }) => members.length),
    ),
  );
  return sort(shown ?? [], ({ isRest }) => Number(isRest ?? false)).map(({ name, members, isRest }) => ({
    name: `${clip(name, NAME_LENGTH)}${isRest ? " (other wording)" : ""}`,
    flags: members.length,
    conversations: countConversations(members),
    example: mostTypical(members, flags),
  }));
}
