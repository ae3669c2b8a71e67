import { groups } from "d3-array";
import { plural } from "@/lib/display";
import type { Turn } from "@/lib/transcript/conversation";
import { type Doubt, quoted, type Sample } from "./sample";

const MOST_MESSAGES = 2000;
const MOST_CHARACTERS = 100_000;
const QUOTE_LENGTH = 30;

const NAME = String.raw`\p{L}[\p{L}\p{M}\p{N}_.'#-]{0,30}(?: [\p{L}\p{N}][\p{L}\p{M}\p{N}_.'#-]{0,20}){0,2}`;
const NOTE = String.raw`(?: ?[([][^\n)\]]{0,60}[)\]]| ?(?:->|→) ?[^\n:]{1,40})?`;
const LEAD = String.raw`^[^\p{L}\n"'{|]{0,30}?`;
/** `Name (note):`, `[Name]`, `<Name>`, `Name>`, and a name alone in a heading or a ruled line. */
const TAG = new RegExp(
  [
    String.raw`${LEAD}(${NAME})[*_\]]{0,2}${NOTE}[*_]{0,2} ?(?:[:：]|>+ )`,
    String.raw`${LEAD}[[<【](${NAME})[\]>】]`,
    String.raw`^[#=*-]{1,40} ?(${NAME})${NOTE}[ #=*-]{0,40}\r?$`,
  ].join("|"),
  "gmu",
);
const CODE = /^```[\s\S]*?^```/gm;
const A_SPEAKER =
  /^(\w+[ _])?(user|human|assistant|ai|bot|agent|customer|client|guest|moderator|judge|player|speaker|buyer|seller|patient|doctor|student|teacher|tutor|critic|interviewer)([ _-]?(\d+|[a-z]))?$/;

interface Tag {
  name: string;
  key: string;
  isKnown: boolean;
  /** Whether the turn's speaker also has the next turn, as happens when the reply between them was swallowed. */
  fillsGap: boolean;
}

/** Do turns hold what look like other speakers' tags? */
export function speakerTags(sample: Sample): Doubt | undefined {
  if (!sample.isGuess) return undefined;
  const tags: Tag[] = [];
  let seen = 0;
  for (const { messages } of sample.readings) {
    const some = messages.slice(0, MOST_MESSAGES - seen);
    seen += some.length;
    for (const tag of tagsIn(some)) tags.push(tag);
  }
  const suspects = groups(tags, ({ key }) => key)
    .map(([, uses]) => uses)
    .filter((uses) => uses.some(({ isKnown }) => isKnown) || (!sample.mapping.speakers && takesTurns(uses)))
    .sort((a, b) => b.length - a.length);
  const lines = suspects.flat().length;
  // Where fields name the speakers, a few tags are only what an agent wrote.
  const least = sample.isText ? Math.max(1, seen / 50) : Math.max(4, seen / 2);
  if (lines < least) return undefined;
  const names = quoted(suspects.map(([first]) => first?.name ?? ""));
  return {
    code: "speaker-tags",
    message: `Inside ${plural(seen, "message")}, what looks like another speaker's tag opens ${plural(lines, "line")}: ${names}. Their turns may be glued into those of others.`,
    mend: sample.isText ? ["speakers"] : ["text", "speaker"],
  };
}

/** A name that has no turn of its own, and yet behaves as a speaker does and not as a label. */
function takesTurns(uses: Tag[]): boolean {
  if (uses.length < 2) return false;
  return A_SPEAKER.test(uses[0]?.key ?? "") || uses.filter(({ fillsGap }) => fillsGap).length >= 0.8 * uses.length;
}

function* tagsIn(messages: Turn[]): Generator<Tag> {
  const speakers = new Set(messages.map(({ speaker }) => keyOf(speaker)));
  const openings = new Set(messages.map(({ content }) => openingOf(content)));
  for (const [place, { speaker, content }] of messages.entries()) {
    if (!content.includes("\n")) continue;
    const text = content.slice(0, MOST_CHARACTERS).replace(CODE, "");
    for (const match of text.matchAll(TAG)) {
      const name = match[1] ?? match[2] ?? match[3] ?? "";
      const key = keyOf(name);
      const end = match.index + match[0].length;
      const isQuote = openings.has(openingOf(text.slice(end, end + 4 * QUOTE_LENGTH)));
      // At the very start of a turn, a name says who is addressed.
      if (match.index === 0 || key === keyOf(speaker) || isQuote) continue;
      yield { name, key, isKnown: speakers.has(key), fillsGap: messages[place + 1]?.speaker === speaker };
    }
  }
}

function keyOf(name: string): string {
  return name.trim().toLowerCase();
}

function openingOf(text: string): string {
  const words = text.slice(0, 4 * QUOTE_LENGTH).replace(/^[\s*"]+/, "");
  return words.slice(0, QUOTE_LENGTH).split("\n")[0] ?? "";
}
