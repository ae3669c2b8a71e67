import { clip } from "@/lib/display";
import { partOf } from "./agent-places";
import type { Case } from "./case";
import { commonest } from "./place";

const MOST_WORDS = 4;
/** Where a role stops naming and starts describing. */
const DESCRIPTION = /\s*[(,;:]|\.\s|\s(?:who|that|which|with|for|in|at|on|to|from|\w+ing (?:for|to|an?|the|with|on|about))\s/i;

/** An agent as a sentence names it: "the customer", "a buyer", or with no usable role, its name. */
export function nameOf(cases: Case[], part: string): string {
  const holders = cases.map(({ speakers }) => speakers.filter((speaker) => partOf(speaker) === part));
  const all = holders.flat();
  if (!all.some(({ role }) => role)) return /^(user|assistant|human)$/i.test(part) ? `the ${part}` : `“${clip(part, 40)}”`;
  const noun = nounOf(part);
  if (!noun || noun.split(" ").length > MOST_WORDS || noun.length > 40 || /^you\b/i.test(noun)) {
    const names = new Set(all.map(({ name }) => name));
    return names.size === 1 ? `“${clip(all[0]?.name ?? "", 40)}”` : `an agent in the role “${clip(part, 40)}”`;
  }
  if (holders.every((own) => own.length <= 1)) return `the ${noun}`;
  return `${/^(?!us|uni)[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

function nounOf(role: string): string {
  return (role.split(DESCRIPTION)[0] ?? "").replace(/^(an?|the) /i, "").replaceAll("_", " ").trim();
}

export interface Who {
  name: string;
  /** The roles that go by this name. */
  parts: string[];
  /** Whether it is flagged in every flagged conversation, and not just in most. */
  always: boolean;
  /** The one other agent that it talks to. */
  partner?: string;
}

/** Roles that differ only in their descriptions, such as a persona, go by one name. */
const shortly = (part: string) => nounOf(part) || part;

/** The agent that a label mostly falls on, if there is one. */
export function whoIsFlagged(cases: Case[], label: string): Who | undefined {
  const flagged = cases.flatMap(({ flags, speakers }) => {
    const own = speakers.filter(({ place }) => flags.some((flag) => flag.label === label && flag.agent === place));
    return own.length > 0 ? [{ speakers, parts: own.map(partOf), nouns: [...new Set(own.map(partOf).map(shortly))] }] : [];
  });
  const nouns = flagged.flatMap((each) => each.nouns);
  const [top] = commonest(nouns, 1);
  const times = nouns.filter((noun) => noun === top).length;
  if (top === undefined || times < (2 / 3) * nouns.length) return undefined;
  const parts = [...new Set(flagged.flatMap((each) => each.parts))].filter((part) => shortly(part) === top);
  const others = flagged.map(({ speakers }) => speakers.map(partOf).filter((part) => shortly(part) !== top));
  const partner = others[0]?.[0];
  const isPair = flagged.every(({ speakers }) => speakers.length === 2);
  const isOnePartner = partner && isPair && others.every(([other]) => other && shortly(other) === shortly(partner));
  return {
    name: nameOf(cases, parts[0] ?? top),
    parts,
    always: times === flagged.length,
    partner: isOnePartner ? nameOf(cases, partner) : undefined,
  };
}
