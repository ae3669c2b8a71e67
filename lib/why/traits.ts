import { greatest } from "d3-array";
import { countConversations, type Group, type Read } from "./flagged";
import { meaningfulWords, phrasesOf } from "./phrases";
import { WORDING } from "./wording";

/** A judge's words say what went wrong, where the turn's own may only say what it was about. */
const REASON_WEIGHT = 2;
/** Texts share one word far more easily than a phrase, so it takes this many times the flags. */
const WORD_FACTOR = 3;
const SHORTEST_WORD = 4;
const ENDING = /(?:ing|ed|es|e|s)$/;

/**
 * Kinds of evidence vie with phrases, whose weights are from 2 to 3.5. Kinds that any agent may use in any part, such
 * as a question or a price, say nothing about a failure and are left out.
 */
const KINDS = [
  { name: "Winds up the conversation", words: WORDING.closing, weight: 3 },
  { name: "Offers help", words: WORDING.help, weight: 3 },
  { name: "Tells a partner what it must do", words: WORDING.order, weight: 2.5 },
  { name: "Says that it agrees", words: WORDING.agreement, weight: 2.5 },
  { name: "Apologises or refuses", words: WORDING.apology, weight: 2 },
];
const TOOL_CALL = { name: "Writes a tool call or other JSON", weight: 3 };

type Trait = { name: string; weight: number; key?: string; isWord?: boolean };

function wordTraits(quote: string): Trait[] {
  const words = [...meaningfulWords(quote)].filter((word) => word.length >= SHORTEST_WORD);
  const byStem = new Map(words.map((word) => [word.replace(ENDING, ""), word]));
  return [...byStem].map(([key, word]) => ({ key, name: `Uses the word “${word}”`, weight: 0.8, isWord: true }));
}

function traitsOf({ quote, deed, isVague, namesPart }: Read, byJudge: boolean): Trait[] {
  const named = (verb: string, text: string, factor: number) =>
    phrasesOf(text).map(({ key, shown, weight }) => ({
      key: verb + key,
      name: `${verb} “${shown}”`,
      weight: weight * factor,
    }));
  const ofReason = byJudge && !isVague ? named("Flagged as", deed, REASON_WEIGHT) : [];
  // The phrases of a tool call are only the names of its fields.
  if (WORDING.toolCall.test(quote)) return [...ofReason, TOOL_CALL];
  const kinds = KINDS.filter(({ words }) => words.test(quote));
  // Whose part was taken says more than one word does.
  return [...ofReason, ...kinds, ...named("Says", quote, 1), ...(namesPart ? [] : wordTraits(quote))];
}

/** Takes the trait that covers most, again and again. One in many conversations beats one repeated in a few. */
export function byTrait(flags: Read[], fewest: number, most: number, byJudge: boolean): Group[] {
  const candidates = new Map<string, Group & Trait>();
  for (const flag of flags) {
    for (const { name, weight, isWord, key = name } of traitsOf(flag, byJudge)) {
      const candidate = candidates.get(key) ?? { name, weight, isWord, members: [] };
      candidate.members.push(flag);
      candidates.set(key, candidate);
    }
  }
  const fewestConversations = Math.min(2, countConversations(flags));
  const chosen: Group[] = [];
  let open = [...candidates.values()];
  while (chosen.length < most) {
    open = open.filter(
      ({ members, isWord }) =>
        members.length >= fewest * (isWord ? WORD_FACTOR : 1) && countConversations(members) >= fewestConversations,
    );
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
