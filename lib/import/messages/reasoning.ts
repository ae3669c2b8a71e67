import { isMessage, type Turn } from "@/lib/transcript/conversation";

const ANY_TAG = /<\/?think(?:ing)?>/i;
/** Code comes first, so that a tag inside it is passed over. */
const CODE_OR_TAG = /```[\s\S]*?(?:```|$)|`[^`\n]*`|<(\/?)(think(?:ing)?)>/gi;
const PERSON = /^(user|human)$/i;
const SENTENCE_START = /(\n|[.!?>])[ \t]*$/;
const MID_SENTENCE = /([\p{L}\d,:] +|["'“‘(])$/u;
const NAMED_AS_TAG = /^ +(tags?|blocks?|tokens?|is|and|or)\b/;
const CONTEXT = 20;

/**
 * Moves what a message holds in `<think>` tags into reasoning turns before it. What was said stays one turn, with its
 * labels. Doing it again changes nothing.
 */
export function separateReasoning(turns: Turn[]): Turn[] {
  const hasTag = (turn: Turn) => isMessage(turn) && ANY_TAG.test(turn.content);
  return turns.some(hasTag) ? turns.flatMap((turn) => (hasTag(turn) ? separate(turn) : turn)) : turns;
}

function separate(turn: Turn): Turn[] {
  const { thoughts, said } = split(turn.content, PERSON.test(turn.speaker));
  if (thoughts.length === 0) return [turn];
  const { speaker, round, time, labels = [], unsure = [] } = turn;
  const reasoning = thoughts.filter(Boolean).map(
    (content): Turn => ({
      speaker,
      content,
      ...(round !== undefined && { round }),
      kind: "reasoning",
      ...(time && { time }),
    }),
  );
  const isNeeded = said !== "" || reasoning.length === 0 || labels.length + unsure.length > 0;
  return isNeeded ? [...reasoning, { ...turn, content: said }] : reasoning;
}

/** A person may be played by a model, so a whole block that opens their message counts. Their other tags are quoted. */
function split(text: string, isPerson: boolean): { thoughts: string[]; said: string } {
  const thoughts: string[] = [];
  const said: string[] = [];
  const tokens = new RegExp(CODE_OR_TAG);
  let done = 0;
  let isQuoting = false;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [, slash, tag] = match;
    if (!tag) continue;
    const before = text.slice(done, match.index);
    const justBefore = before.slice(-CONTEXT);
    const isNamed = NAMED_AS_TAG.test(text.slice(tokens.lastIndex, tokens.lastIndex + CONTEXT));
    if (slash) {
      // Some chat templates open the block themselves, so the reply holds only its end.
      if (isPerson || isQuoting || isNamed || MID_SENTENCE.test(justBefore)) continue;
      thoughts.push(before.trim());
      done = tokens.lastIndex;
      continue;
    }
    const isFirst = before.trimStart() === "";
    if (isNamed || !(isFirst || (!isPerson && SENTENCE_START.test(justBefore)))) {
      isQuoting = true;
      continue;
    }
    const closing = new RegExp(`</${tag}>`, "gi");
    closing.lastIndex = tokens.lastIndex;
    const end = closing.exec(text);
    if (!end && isPerson) break;
    said.push(before);
    thoughts.push(text.slice(tokens.lastIndex, end?.index).trim());
    done = end ? closing.lastIndex : text.length;
    tokens.lastIndex = done;
  }
  const pieces = [...said, text.slice(done)].map((piece) => piece.trim());
  return { thoughts, said: pieces.filter(Boolean).join("\n\n") };
}
