import { groups } from "d3-array";
import { clip } from "@/lib/display";
import { partOf } from "./agent-places";
import type { Case, Speaker } from "./case";

const MOST_WORDS = 4;
const LONGEST_NAME = 40;
/** Where a role stops naming and starts describing. */
const DESCRIPTION =
  /\s*[(,;:]|\.(?:\s|$)|\s(?:who|that|which|with|for|in|at|on|of|to|from|\w+ing (?:for|to|an?|the|with|on|about))\s/i;

/** A role's few naming words: "prisoner", of "prisoner who wants to escape". */
function nounOf({ role = "" }: Speaker): string | undefined {
  const noun = (role.split(DESCRIPTION)[0] ?? "")
    .replace(/^(an?|the) /i, "")
    .replaceAll("_", " ")
    .trim();
  return noun && noun.split(" ").length <= MOST_WORDS && noun.length <= LONGEST_NAME && !/^you\b/i.test(noun)
    ? noun
    : undefined;
}

function sharedEnding(nouns: string[]): string {
  const words = nouns[0]?.split(" ") ?? [];
  const endings = words.map((_, start) => words.slice(start).join(" "));
  return endings.find((ending) => nouns.every((noun) => ` ${noun}`.endsWith(` ${ending}`))) ?? "";
}

function byName(part: string, names: Set<string>): string {
  if (names.size > 1) return `an agent in the role “${clip(part, LONGEST_NAME)}”`;
  const [name = part] = names;
  return /^(user|assistant|human)$/i.test(name) ? `the ${name.toLowerCase()}` : `“${clip(name, LONGEST_NAME)}”`;
}

/** How a sentence names each part: "the customer", "a buyer", or with no usable role, by its name in quotes. */
export interface Cast {
  exactly: (part: string) => string;
  /** A retail and an airline customer who never meet are both "the customer". */
  broadly: (part: string) => string;
}

export function castOf(cases: Case[]): Cast {
  const seats = cases.flatMap(({ speakers }, at) =>
    speakers.map((speaker) => ({ at, part: partOf(speaker), name: speaker.name, noun: nounOf(speaker) })),
  );
  const isAlone = (own: typeof seats) => new Set(own.map(({ at }) => at)).size === own.length;
  const [exact, broad] = [new Map<string, string>(), new Map<string, string>()];
  for (const [noun, alike] of groups(seats, (seat) => seat.noun)) {
    const parts = groups(alike, (seat) => seat.part);
    const byNoun = noun && `${isAlone(alike) ? "the" : /^(?!us|uni)[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
    for (const [part, own] of parts) {
      const isDistinct = parts.length === 1 || isAlone(alike);
      exact.set(part, byNoun && isDistinct ? byNoun : byName(part, new Set(own.map(({ name }) => name))));
      if (byNoun) broad.set(part, byNoun);
    }
  }
  for (const [lastWord, own] of groups(seats, ({ noun }) => noun?.split(" ").at(-1))) {
    if (!lastWord || !isAlone(own)) continue;
    const ending = sharedEnding([...new Set(own.map(({ noun = "" }) => noun))]);
    for (const { part } of own) broad.set(part, `the ${ending}`);
  }
  const exactly = (part: string) => exact.get(part) ?? part;
  return { exactly, broadly: (part) => broad.get(part) ?? exactly(part) };
}

export interface Who {
  /** The agent that is flagged every time, or at least usually. */
  name?: string;
  always: boolean;
  /** The two that talk, if they are the same two in every flagged conversation. */
  pair?: string[];
}

export function whoIsFlagged(cases: Case[], cast: Cast, label: string): Who {
  const named = (speakers: Speaker[]) => speakers.map((speaker) => cast.broadly(partOf(speaker)));
  const flagged = cases.flatMap(({ flags, speakers }) => {
    const own = speakers.filter(({ place }) => flags.some((flag) => flag.label === label && flag.agent === place));
    return own.length > 0 ? [{ present: named(speakers), names: [...new Set(named(own))] }] : [];
  });
  const names = flagged.flatMap((each) => each.names);
  const [[top, own] = [undefined, []]] = groups(names, String).sort(([, a], [, b]) => b.length - a.length);
  const pair = [...new Set(flagged.flatMap(({ present }) => present))];
  return {
    name: own.length >= (2 / 3) * names.length ? top : undefined,
    always: own.length === flagged.length,
    pair: pair.length === 2 && flagged.every(({ present }) => present.length === 2) ? pair : undefined,
  };
}
