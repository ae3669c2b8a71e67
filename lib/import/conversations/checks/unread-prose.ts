import { sum } from "d3-array";
import { percent } from "@/lib/display";
import { decoded } from "../../records/embedded";
import { isObject } from "../../records/json";
import { type Doubt, quoted, type Sample } from "./sample";

const MOST_ITEMS = 500;
const MOST_VALUES = 50_000;
const MOST_FIELDS = 20;
const TESTED_PASSAGES = 16;
const LEAST_CHARACTERS = 40;
const SHARE_IF_LIKE_TURNS = 0.2;
const SHARE_OTHERWISE = 0.6;

const PROSE = /\p{L}[,.!?]? [\p{L}\p{N}$']+[,.!?]? \p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{4}/u;
/** Plain words, which stay the same when their text is trimmed, joined to another or written as JSON. */
const PROBE = /[\p{L}\p{N}][\p{L}\p{N} ,.']{6,38}[\p{L}\p{N}]/gu;
/** Fields whose prose sets a conversation up or comments on it. Nobody expects it in a turn. */
const ABOUT_THE_TALK =
  /system|instruction|persona|profile|descri|task|context|scenario|goal|topic|title|summar|reason|thought|think|rational|expla|feedback|rubric|note|comment|tools|functions|schema|config|setting|error|metadata|expected|reference|truth|gold|document|background|judg|eval|label/i;
const A_REPLY = /answer|respon|repl(y|ies)|output|completion|assistant|chosen|choices|candidates|question|query/i;

interface Field {
  path: string;
  isInList: boolean;
  /** A text counts once, however often a log repeats it. */
  passages: string[];
}

/** Is much of the file's prose in no turn? */
export function unreadProse(sample: Sample): Doubt | undefined {
  if (sample.overflowed) return undefined;
  const isRead = readTest(sample);
  const missed = proseFields(sample)
    .filter((field) => !isInOtherList(field, sample.mapping.list))
    .map((field) => ({ ...field, ...estimateUnread(field.passages, isRead) }))
    .filter(({ unread }) => unread > 0)
    .sort((a, b) => b.unread - a.unread);
  const unread = sum(missed, (field) => field.unread);
  const passages = sum(missed, (field) => field.unreadPassages);
  const [worst] = missed;
  if (!worst || unread < LEAST_CHARACTERS || passages <= 2 * sample.explained) return undefined;

  const share = unread / (unread + lengthOf([...new Set(sample.messages.map(({ content }) => content))]));
  const isLikeTurns = missed.some(
    ({ path, unreadPassages }) => A_REPLY.test(path) || unreadPassages >= 1.5 * sample.readings.length,
  );
  if (share < (isLikeTurns && !sample.isText ? SHARE_IF_LIKE_TURNS : SHARE_OTHERWISE)) return undefined;
  const finding = `About ${percent(share)} of the prose is in no turn`;
  if (sample.isText)
    return { code: "unread-prose", message: `${finding}: some speakers may have been missed.`, mend: ["speakers"] };
  return {
    code: "unread-prose",
    message: `${finding}. It is in ${quoted(missed.map(({ path }) => path))}.`,
    mend: worst.isInList ? ["list", "text"] : ["answer", "text"],
  };
}

/** Whoever picks one list of several means to leave the others out. */
function isInOtherList({ path, isInList }: Field, chosen?: string): boolean {
  return chosen !== undefined && isInList && !`.${path}.`.includes(`.${chosen}.`);
}

function proseFields({ records, isText }: Sample): Field[] {
  const fields = new Map<string, Field>();
  const seen = new Set<string>();
  let room = MOST_VALUES;
  function walk(raw: unknown, path: string, isInList: boolean): void {
    if (room-- <= 0) return;
    const value = isText ? raw : decoded(raw);
    if (Array.isArray(value)) for (const item of value.slice(0, MOST_ITEMS)) walk(item, path, true);
    else if (isObject(value)) {
      for (const [key, inner] of Object.entries(value)) {
        if (!ABOUT_THE_TALK.test(key)) walk(inner, path ? `${path}.${key}` : key, isInList);
      }
    } else if (typeof value === "string") {
      for (const passage of isText ? value.split("\n", MOST_VALUES) : [value]) {
        if (seen.has(passage) || !PROSE.test(passage.slice(0, 300))) continue;
        seen.add(passage);
        const field = fields.get(path) ?? { path, isInList, passages: [] };
        fields.set(path, field);
        field.passages.push(passage);
      }
    }
  }
  for (const record of records) walk(record, "", false);
  const sizes = [...fields.values()].map((field) => ({ field, size: lengthOf(field.passages) }));
  sizes.sort((a, b) => b.size - a.size);
  return sizes.slice(0, MOST_FIELDS).map(({ field }) => field);
}

function readTest({ readings }: Sample): (passage: string) => boolean {
  const texts = readings.flatMap(({ conversation: { turns, agents } }) => [
    ...turns.flatMap(({ speaker, content }) => [speaker, content]),
    ...agents.flatMap(({ role = "", instructions = "" }) => [role, instructions]),
  ]);
  const whole = new Set(texts);
  let joined: string | undefined;
  return (passage) => {
    if (whole.has(passage)) return true;
    joined ??= texts.join("\n");
    const probes = `${passage.slice(0, 1000)}\n${passage.slice(1000).slice(-1000)}`.match(PROBE) ?? [];
    const tried = [probes[0], probes[probes.length >> 1], probes.at(-1)];
    return probes.length === 0 || tried.some((probe) => probe !== undefined && joined?.includes(probe));
  };
}

function estimateUnread(passages: string[], isRead: (passage: string) => boolean) {
  // An odd step does not fall in with two speakers who alternate.
  const step = Math.ceil(passages.length / TESTED_PASSAGES) | 1;
  const tested = passages.filter((_, place) => place % step === 0);
  const unread = tested.filter((passage) => !isRead(passage));
  return {
    unread: (lengthOf(passages) * lengthOf(unread)) / lengthOf(tested),
    unreadPassages: (passages.length * unread.length) / tested.length,
  };
}

function lengthOf(passages: string[]): number {
  return sum(passages, ({ length }) => length);
}
