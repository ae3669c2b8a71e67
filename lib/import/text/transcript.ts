import { stripVTControlCharacters } from "node:util";
import { sort } from "d3-array";
import type { Turn } from "@/lib/transcript/conversation";
import type { Adjustment } from "../adjustment";
import { mergeSpellings } from "../spellings";
import { readCaptions } from "./captions";
import { chooseMarks, marksOfSpeakers, STYLES } from "./choose-style";
import { printedTurns } from "./console";
import { findMarks, linesOf } from "./marks";
import { stampsOf } from "./stamps";
import { SECTION } from "./words";

export interface Transcript {
  /** Whatever stands before the first turn. */
  preamble: string;
  turns: Turn[];
  adjustments: Adjustment[];
}

/** A ruled line, a heading that counts rounds, or a notice on AutoGen's console. */
const BETWEEN_TURNS = new RegExp(
  String.raw`^(?:[-=_*~━─═]{3,200}|[-=#*[ ]{1,60}(?:${SECTION}) #?\d+[-=#*:\] ]{0,60}|Next speaker: \S+|>{8} [A-Z]{2}.*)?$`,
  "i",
);

export function withoutColours(text: string): string {
  return text.includes("\x1b") ? stripVTControlCharacters(text) : text;
}

/** The turns of a transcript, or undefined if the text is not one. With `speakers`, only those names start a turn. */
export function splitTranscript(coloured: string, speakers?: string[]): Transcript | undefined {
  const captions = readCaptions(coloured);
  const text = captions?.text ?? withoutColours(coloured);
  const names = speakers ?? captions?.voices;
  const { marks, doubts } = names ? { marks: marksOfSpeakers(text, names), doubts: [] } : chooseMarks(text);
  if (marks.length === 0) return undefined;
  const preamble = text.slice(0, marks[0]?.start).trim();
  const stamps = stampsOf(
    marks.map(({ start, end, name }) => text.slice(start, end).replace(name, "")),
    preamble,
  );
  const turns = marks.flatMap(({ name, to, type, end }, place) => {
    const content = withoutTrailer(text.slice(end, marks[place + 1]?.start));
    const time = stamps[place];
    const turn = { speaker: name, content, ...(to && to !== "chat_manager" && { to: [to] }), ...(time && { time }) };
    return type || to ? printedTurns(turn, type) : [turn];
  });
  const { speakerOf, adjustments } = mergeSpellings(turns.map(({ speaker }) => speaker));
  return {
    preamble,
    turns: turns.map((turn) => ({ ...turn, speaker: speakerOf.get(turn.speaker) ?? turn.speaker })),
    adjustments: [...adjustments, ...doubts],
  };
}

function withoutTrailer(content: string): string {
  const lines = content.trim().split("\n");
  while (lines.length > 1 && BETWEEN_TURNS.test(lines.at(-1)?.trim() ?? "")) lines.pop();
  return lines.join("\n").trim();
}

/** The name on every line that could start a turn, in any style. */
export function candidateSpeakers(text: string): string[] {
  const lines = linesOf(withoutColours(text));
  const marks = STYLES.flatMap((style) => findMarks(lines, style));
  const namesByLine = new Map(marks.toReversed().map(({ line, name }) => [line, name]));
  return sort(namesByLine, ([line]) => line).flatMap(([, name]) => (/\p{L}/u.test(name) ? name : []));
}
