import { greatest, groups, rollup, sum } from "d3-array";
import type { Example, Flagged } from "./flagged";
import { meaningfulWords } from "./phrases";

function preferring(flags: Flagged[], test: (flag: Flagged) => boolean): Flagged[] {
  return flags.some(test) ? flags.filter(test) : flags;
}

/**
 * The flag whose words the other `members` share most. Confirmed flags come first. Then, since an agent's partner is
 * often flagged only for sounding like it, come those of the speaker with most of `all` in its conversation, and of
 * the pattern's commonest speaker.
 */
export function mostTypical(members: Flagged[], all: Flagged[]): Example {
  const commonestSpeaker = (flags: Flagged[]) =>
    greatest(
      groups(flags, ({ speaker }) => speaker),
      ([, own]) => own.length,
    )?.[0];
  const mostFlagged = rollup(all, commonestSpeaker, ({ conversationId }) => conversationId);
  const confirmed = preferring(members, (flag) => flag.confirmed);
  const leading = preferring(confirmed, (flag) => flag.speaker === mostFlagged.get(flag.conversationId));
  const usual = commonestSpeaker(leading);
  const uses = rollup(
    members.flatMap(({ quote }) => [...meaningfulWords(quote)]),
    (same) => same.length - 1,
    (word) => word,
  );
  const best = greatest(
    leading.filter(({ speaker }) => speaker === usual),
    ({ quote }) => {
      const words = meaningfulWords(quote);
      return sum(words, (word) => uses.get(word)) / Math.sqrt(words.size + 1);
    },
  ) as Flagged;
  const { conversationId, turn, speaker, quote } = best;
  return { conversationId, turn, speaker, quote, confirmed: best.confirmed };
}
