import { ENGLISH_FUNCTION_WORDS } from "@/lib/classify/builtin/text/function-words";
import { isNumber, isPunctuation, splitWords, type Word } from "@/lib/classify/builtin/text/words";

const MOST_WORDS = 6;
const WITHIN_CLAUSE = /^[\s$_-]*$/;
const LOOSE_START = /^(?:and|or|but|of|to|as|at|by|for|in|on|with|that|is|are|there|s)$/;
const LOOSE_END =
  /^(?:an?|the|and|or|but|of|to|as|at|by|for|from|in|on|with|that|is|are|be|my|your|our|its|their|i|we|if|can|will|have|has|next|more|some|any)$/;

const carriesMeaning = ({ text }: Word) => !ENGLISH_FUNCTION_WORDS.has(text) && !isNumber(text) && !isPunctuation(text);

export function meaningfulWords(text: string): Set<string> {
  return new Set(splitWords(text).flatMap((word) => (carriesMeaning(word) ? [word.text] : [])));
}

export interface Phrase {
  /** The same for any case, and for any number. */
  key: string;
  shown: string;
  /** Fuller phrases say more. */
  weight: number;
}

/** The runs of words within a clause that could stand alone as a name. */
export function phrasesOf(text: string): Phrase[] {
  const words = splitWords(text).filter((word) => word.text !== "$");
  const found = new Map<string, Phrase>();
  words.forEach((first, start) => {
    if (LOOSE_START.test(first.text) || isNumber(first.text)) return;
    const keys: string[] = [];
    let meaningful = 0;
    let end = first.start;
    for (const word of words.slice(start, start + MOST_WORDS)) {
      if (isPunctuation(word.text) || !WITHIN_CLAUSE.test(text.slice(end, word.start))) break;
      end = word.end;
      keys.push(isNumber(word.text) ? "0" : word.text);
      if (carriesMeaning(word)) meaningful++;
      if (meaningful === 0 || keys.length + meaningful < 4 || LOOSE_END.test(word.text)) continue;
      const key = keys.join(" ");
      const shown = text.slice(first.start, word.end).replace(/\d+/g, "N");
      found.set(key, { key, shown, weight: Math.sqrt(keys.length + meaningful) });
    }
  });
  return [...found.values()];
}
