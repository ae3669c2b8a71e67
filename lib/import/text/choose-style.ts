import { greatest, group, sort } from "d3-array";
import type { Adjustment } from "../adjustment";
import { spellingKey } from "../spellings";
import { doubtsAbout, hasRole, rolesIn, takesTurns } from "./doubts";
import { holdsValue, mostly } from "./label-evidence";
import { findMarks, type Line, linesOf, type Mark, withNotesInNames } from "./marks";
import { ANY_NAME, type Style, stylesFor } from "./styles";
import { turnStarts } from "./turn-taking";
import { isModelName, isPersonal, SECTION } from "./words";

export const STYLES = stylesFor(ANY_NAME);
const FEW_TURNS = 4;
const HEADER_LINES = 30;
const COUNTS_ROUNDS = new RegExp(`(?:${SECTION}) #?\\d`, "i");
const ROUND_HEADING = /^#{1,6} .{0,60}\bround #?\d/i;
const SAMPLE_CHARACTERS = 20_000;

/** The marks that start the turns of a text, in the style in which people take turns. None if it is no transcript. */
export function chooseMarks(text: string): { marks: Mark[]; doubts: Adjustment[] } {
  const lines = linesOf(text);
  if (lines.length < 3 && !lines[1]?.text) return { marks: [], doubts: [] };
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const isCommonWord = (word: string) => word.length > 2 && sample.includes(` ${word}`);
  const readings: Mark[][] = [];
  for (const style of STYLES) {
    const marks = findMarks(lines, style);
    if (marks.length < 2) continue;
    if (style.kind === "printed") return { marks, doubts: [] };
    const starts = turnStarts(withNotesInNames(marks), { isCommonWord, isTitles: style.kind === "title" });
    if (isTalk(starts, marks, style) && !isDocument(starts, lines, style)) readings.push(withoutQuotations(starts));
  }
  // Whatever stands inside a turn starts later than the turn does.
  const ranked = sort(
    readings,
    (marks) => marks[0]?.start,
    (marks) => -rolesIn(marks),
    (marks) => -marks.length,
  );
  const outdoes = (talk: Mark[], marks: Mark[]) => takesTurns(talk) && isOneSided(marks) && !liesInOneTurn(talk, marks);
  const [outermost = [], ...inner] = ranked.filter((marks) => !ranked.some((talk) => outdoes(talk, marks)));
  const marks = inner.find((talk) => introduces(outermost, talk)) ?? outermost;
  return {
    marks,
    doubts: doubtsAbout(
      marks,
      inner.filter((other) => other !== marks),
    ),
  };
}

/** The marks of these speakers alone, in the style that has most of them. */
export function marksOfSpeakers(text: string, speakers: string[]): Mark[] {
  const lines = linesOf(text);
  const spellings = speakers.flatMap((name) => [name.trim().normalize("NFC"), name.trim().normalize("NFD")]);
  const patterns = sort(spellings, (name) => -name.length).map((name) => name.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&"));
  const readings = stylesFor(patterns.join("|"), "iu").map((style) => findMarks(lines, style));
  const wanted = new Set(speakers.map(spellingKey));
  const speakersIn = (marks: Mark[]) => new Set(marks.map(({ key }) => key).filter((key) => wanted.has(key))).size;
  return greatest(readings, (a, b) => speakersIn(a) - speakersIn(b) || a.length - b.length) ?? [];
}

function isTalk(starts: Mark[], marks: Mark[], style: Style): boolean {
  const speakers = new Set(starts.map(({ key }) => key));
  if (speakers.size < 2) return false;
  if (speakers.size < starts.length) return true;
  // Where nobody speaks twice, only the names or the text's shortness set a talk apart from a list of fields.
  if (rolesIn(starts) > 1 && !mostly(starts, holdsValue)) return true;
  return (
    isPlain(starts, style) && starts.length <= FEW_TURNS && marks[0]?.start === 0 && marks.length <= 2 * starts.length
  );
}

/** Names at the left edge, with speech beside them. */
function isPlain([first]: Mark[], { kind }: Style): boolean {
  return kind === "tag" && /^(stamp)?\+?(bold)?$/.test(first?.dress ?? "");
}

/** A manual repeats its headings and bullets too. But it has many other headings, and nobody in it addresses anyone. */
function isDocument(starts: Mark[], lines: Line[], style: Style): boolean {
  if (isPlain(starts, style) || mostly(starts, hasRole)) return false;
  if (mostly(starts, ({ opening }) => /^(?:[-*] |https?:)/.test(opening))) return true;
  const hasRounds = lines.filter(({ text }) => ROUND_HEADING.test(text)).length > 1;
  if (takesTurns(starts) && (hasRounds || mostly(starts, ({ name }) => isModelName(name)))) return false;
  const turnLines = new Set(starts.map(({ line }) => line));
  const isHeading = ({ text, inCode }: Line, line: number) =>
    !inCode && !turnLines.has(line) && /^#{1,6} /.test(text) && !COUNTS_ROUNDS.test(text);
  const depth = /^#+/.exec(starts[0]?.dress ?? "")?.[0].length ?? Number.POSITIVE_INFINITY;
  const peers = lines.filter(isHeading).filter(({ text }) => text.indexOf(" ") <= depth);
  const speakers = group(starts, ({ key }) => key);
  const regulars = [...speakers.values()].filter((own) => own.length > 1);
  const personal = starts.filter(({ opening }) => isPersonal(opening));
  const isMostlyAbove = (starts[0]?.line ?? 0) > Math.max(lines.length / 2, HEADER_LINES);
  return peers.length > 2 && (personal.length < starts.length / 4 || regulars.length < 2 || isMostlyAbove);
}

/** Whether a name repeats though nobody ever answers it, as a label does. */
function isOneSided(marks: Mark[]): boolean {
  return new Set(marks.map(({ key }) => key)).size < marks.length && !takesTurns(marks) && rolesIn(marks) < 2;
}

function liesInOneTurn(inner: Mark[], outer: Mark[]): boolean {
  return !outer.some(({ start }) => start > (inner[0]?.start ?? 0) && start < (inner.at(-1)?.start ?? 0));
}

/** Whether `first` is only a preface to `talk`, such as a list of those who take part. */
function introduces(first: Mark[], talk: Mark[]): boolean {
  const isAbove = (first.at(-1)?.start ?? 0) < (talk[0]?.start ?? 0);
  const keys = new Set(talk.map(({ key }) => key));
  return isAbove && talk.length > first.length && (rolesIn(first) < 2 || first.some(({ key }) => keys.has(key)));
}

/** Where nearly all of a speaker's lines have a time, one that has none is quoted in someone's message. */
function withoutQuotations(marks: Mark[]): Mark[] {
  const isStamped = ({ dress }: Mark) => dress.startsWith("stamp");
  const stamped = new Set<string>();
  for (const [key, own] of group(marks, (mark) => mark.key)) if (mostly(own, isStamped)) stamped.add(key);
  if (marks.some(({ key }) => !stamped.has(key))) return marks;
  return marks.filter(isStamped);
}
