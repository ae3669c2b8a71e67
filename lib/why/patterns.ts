import { greatest, groups, rollup, sum } from "d3-array";
import { clip } from "@/lib/display";
import type { Agent } from "@/lib/transcript/conversation";
import { deedOf } from "./deed";
import { meaningfulWords, phrasesOf } from "./phrases";
import { WORDING } from "./wording";

const MOST_PATTERNS = 4;
const FEWEST_FOR_DEED = 2;
/** Two texts often share a phrase by chance. */
const FEWEST_FOR_PHRASE = 3;
const SMALLEST_SHARE = 0.03;
/** A judge's words say what went wrong, where the turn's own may only say what it was about. */
const REASON_WEIGHT = 2;
const NAME_LENGTH = 110;

/** Kinds of evidence vie with phrases, whose weights are from 2 to 3.5. The broader the kind, the less it says. */
const KINDS = [
  { name: "Winds up the conversation", words: WORDING.closing, weight: 3 },
  { name: "Offers help", words: WORDING.help, weight: 3 },
  { name: "Tells a partner what it must do", words: WORDING.order, weight: 2.5 },
  { name: "Says that it agrees", words: WORDING.agreement, weight: 2.5 },
  { name: "Apologises or refuses", words: WORDING.apology, weight: 2 },
  { name: "Makes a request", words: WORDING.request, weight: 2 },
  { name: "Thanks a partner", words: WORDING.thanks, weight: 2 },
  { name: "Names a price or makes an offer", words: WORDING.offer, weight: 1 },
  { name: "Asks a question", words: WORDING.question, weight: 1 },
];
const TOOL_CALL = { name: "Writes a tool call or other JSON", weight: 3 };

export interface Example {
  conversationId: string;
  turn: number;
  speaker: string;
  /** The words that caused the flag. */
  quote: string;
  confirmed: boolean;
}

export interface Flagged extends Example {
  reason: string;
  agents: Pick<Agent, "name" | "role">[];
}

export interface Pattern {
  name: string;
  flags: number;
  conversations: number;
  example: Example;
}

type Read = Flagged & ReturnType<typeof deedOf>;
type Group = { name: string; members: Read[] };

const countConversations = (flags: Flagged[]) => new Set(flags.map((flag) => flag.conversationId)).size;
const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

type Trait = { name: string; weight: number; key?: string };

function traitsOf({ quote, deed, isVague }: Read, byJudge: boolean): Trait[] {
  const named = (verb: string, text: string, factor: number) =>
    phrasesOf(text).map(({ key, shown, weight }) => ({
      key: verb + key,
      name: `${verb} “${shown}”`,
      weight: weight * factor,
    }));
  const ofReason = byJudge && !isVague ? named("Flagged as", deed, REASON_WEIGHT) : [];
  // The phrases of a tool call are only the names of its fields.
  if (WORDING.toolCall.test(quote)) return [...ofReason, TOOL_CALL];
  return [...ofReason, ...KINDS.filter(({ words }) => words.test(quote)), ...named("Says", quote, 1)];
}

/** Takes the trait that covers most, again and again. One in many conversations beats one repeated in a few. */
function byTrait(flags: Read[], fewest: number, byJudge: boolean): Group[] {
  const candidates = new Map<string, Group & Trait>();
  for (const flag of flags) {
    for (const { name, weight, key = name } of traitsOf(flag, byJudge)) {
      const candidate = candidates.get(key) ?? { name, weight, members: [] };
      candidate.members.push(flag);
      candidates.set(key, candidate);
    }
  }
  const fewestConversations = Math.min(2, countConversations(flags));
  const chosen: Group[] = [];
  let open = [...candidates.values()];
  while (chosen.length < MOST_PATTERNS) {
    open = open.filter(({ members }) => members.length >= fewest && countConversations(members) >= fewestConversations);
    const best = greatest(
      open,
      ({ members, weight }) => weight * Math.sqrt(members.length * countConversations(members)),
    );
    if (!best) break;
    chosen.push(best);
    const taken = new Set(best.members);
    open = open.map((each) => ({ ...each, members: each.members.filter((flag) => !taken.has(flag)) }));
  }
  return chosen;
}

/** The flag whose words the others share most, among the confirmed ones if there are any. */
function mostTypical(members: Read[]): Example {
  const worded = members.map((flag) => ({ flag, words: [...meaningfulWords(flag.quote)] }));
  const uses = rollup(
    worded.flatMap(({ words }) => words),
    (same) => same.length - 1,
    (word) => word,
  );
  const confirmed = worded.filter(({ flag }) => flag.confirmed);
  const best = greatest(
    confirmed.length > 0 ? confirmed : worded,
    ({ words }) => sum(words, (word) => uses.get(word)) / Math.sqrt(words.length + 1),
  );
  const { conversationId, turn, speaker, quote, confirmed: isConfirmed } = (best as { flag: Read }).flag;
  return { conversationId, turn, speaker, quote, confirmed: isConfirmed };
}

/**
 * The commonest patterns, with each flag in at most one. Flags are grouped by what their reasons say was done, and
 * where that tells nothing apart, by the wording of their evidence, or of a judge's reasons.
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
      .map(([deed, members]) => ({ name: capitalised(deed), members }));
  const outside = (found: Group[]) => {
    const taken = new Set(found.flatMap(({ members }) => members));
    return read.filter((flag) => !taken.has(flag));
  };

  const telling = byDeed(read.filter(({ isVague }) => !isVague));
  const phrased = byTrait(outside(telling), fewest(FEWEST_FOR_PHRASE), byJudge);
  const found = [...telling, ...phrased].sort((a, b) => b.members.length - a.members.length).slice(0, MOST_PATTERNS);
  const remaining = byDeed(outside([...telling, ...phrased])).map(({ name, members }) => ({
    name: found.length > 0 ? `Others: ${name.charAt(0).toLowerCase()}${name.slice(1)}` : name,
    members,
  }));
  return [...found, ...remaining.sort((a, b) => b.members.length - a.members.length)]
    .slice(0, MOST_PATTERNS)
    .map(({ name, members }) => ({
      name: clip(name, NAME_LENGTH),
      flags: members.length,
      conversations: countConversations(members),
      example: mostTypical(members),
    }));
}
