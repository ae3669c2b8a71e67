import { group, range } from "d3-array";

// What a search takes for the same text. One pattern serves PostgreSQL, which finds it, and the page, which marks it.

const ACCENT = /[\u0300-\u036f]/g;
const ACCENT_RANGE = "\u0300-\u036f";
const MARKDOWN_MARKS = [..."*_~`["];
const LINK_END = String.raw`\]\([^() ]*\)`;
/** Models write both kinds of quote, and keyboards one. A stroke is an accent that Unicode does not take apart. */
const PLAIN: Record<string, string> = { "‘": "'", "’": "'", "“": '"', "”": '"', ø: "o", ł: "l", đ: "d", ħ: "h" };
/** Every letter with an accent comes before it. */
const END_OF_ALPHABETS = 0x2200;

/** One character, in lower case and without its accent. */
export function plainCharacter(character: string): string {
  const bare = /\p{L}/u.test(character) ? character.normalize("NFD").replace(ACCENT, "").normalize("NFC") : character;
  // Upper case first, since σ and ς share one.
  const cases = [bare.toUpperCase().toLowerCase(), bare.toLowerCase()];
  const lower = cases.find((each) => each.length === character.length) ?? character;
  return PLAIN[lower] ?? lower;
}

/** Whether a match may pass over this character. */
export function isPassedOver(character: string): boolean {
  return MARKDOWN_MARKS.includes(character) || character.replace(ACCENT, "") === "";
}

export function withoutLinkEnds(text: string): string {
  return text.replace(new RegExp(LINK_END, "g"), "");
}

/** People put a phrase in quotes out of habit. */
export function wordsSought(typed: string): string {
  const words = typed.normalize("NFC").replace(/^["“”]([^"“”]+)["“”]$/, "$1");
  return words.replace(ACCENT, "") || words;
}

/** A regular expression that reads the same in PostgreSQL and, with the `u` flag, in JavaScript. It needs no locale. */
export function searchPattern(typed: string): string {
  const characters = [...wordsSought(typed)];
  const parts = characters.map((character, place) => {
    const before = characters[place - 1];
    return (before ? gapBetween(before, character) : "") + anySpelling(character);
  });
  return `${parts.join("")}[${ACCENT_RANGE}]*`;
}

/** It never takes the character that is sought next, so that matching does not backtrack. */
function gapBetween(before: string, next: string): string {
  // Inside a word, as in user_id, an underscore is not emphasis.
  const isInWord = /^[\p{L}\p{N}]+$/u.test(before + next);
  const marks = MARKDOWN_MARKS.filter((mark) => mark !== next && !(isInWord && mark === "_"));
  const mark = `[${escapeAll(marks)}${ACCENT_RANGE}]`;
  return next === "]" ? `${mark}*` : `(?:${mark}|${LINK_END})*`;
}

function anySpelling(character: string): string {
  const plain = plainCharacter(character);
  const cases = [character, plain, plain.toUpperCase()].filter((each) => each.length === character.length);
  const anyOne = `[${escapeAll([...new Set([...cases, ...variantsOf(plain)])])}]`;
  // Hangul and kana also come apart, into pieces that are not accents.
  const pieces = [...character.normalize("NFD").replace(ACCENT, "")];
  return pieces.length > 1 ? `(?:${anyOne}|${pieces.join("")})` : anyOne;
}

function escapeAll(inBrackets: string[]): string {
  return inBrackets.join("").replace(/[\\\][^-]/g, "\\$&");
}

let variants: Map<string, string[]> | undefined;

function variantsOf(plain: string): string[] {
  variants ??= group(
    range(1, END_OF_ALPHABETS).map((unit) => String.fromCharCode(unit)),
    plainCharacter,
  );
  return variants.get(plain) ?? [];
}
