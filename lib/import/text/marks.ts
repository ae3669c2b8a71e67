import { group, pairs } from "d3-array";
import { spellingKey } from "../spellings";
import type { Style } from "./styles";
import { isRoleName, SECTION } from "./words";

/** A place where a turn could start. */
export interface Mark {
  name: string;
  /** The same for every spelling of the name. */
  key: string;
  /** What follows the name in brackets, if it could be part of the name. */
  note?: string;
  to?: string;
  /** The kind of message, as a framework prints it. */
  type?: string;
  start: number;
  end: number;
  line: number;
  /** How the name is set off: by a time, bold type, a bullet or a heading's level. */
  dress: string;
  /** The first line of what follows. */
  opening: string;
  /** The line above, which may be blank. */
  above: string;
  /** Whether the paragraph above ends in a colon, and a blank line follows it. */
  isAnnounced: boolean;
}

export interface Line {
  text: string;
  start: number;
  inCode: boolean;
}

const MARK_CHARACTERS = 300;
const OPENING_CHARACTERS = 400;
const FENCE = /^(?:(?!```).){0,120}```+(?<language>[\w+#-]*)\s*$/;
const LINK_DEFINITION = /^\[[^\]]+\]: (?:https?:|[#./])\S+$/;
const PASSING_NOTE = new RegExp(`:|^\\[|^\\((?:${SECTION}) `, "i");

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let opened: number | undefined;
  for (const { 1: content = "", index } of text.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)) {
    lines.push({ text: content, start: index, inCode: false });
    const fence = content.includes("```") ? FENCE.exec(content) : null;
    if (!fence) continue;
    // A fence that names a language opens code, even if a reply that was cut off left the last one open.
    if (opened === undefined || fence.groups?.language) opened = lines.length;
    else {
      for (const line of lines.slice(opened)) line.inCode = true;
      opened = undefined;
    }
  }
  return lines;
}

export function findMarks(lines: Line[], { pattern, sign, kind }: Style): Mark[] {
  const marks: Mark[] = [];
  for (const [line, { text, start, inCode }] of lines.entries()) {
    if (!text || (inCode && kind !== "printed") || (kind === "title" && text.length > MARK_CHARACTERS)) continue;
    const head = text.slice(0, MARK_CHARACTERS);
    const match = sign.test(head) && !LINK_DEFINITION.test(head) && pattern.exec(head);
    if (!match) continue;
    const { name = "", note, lateNote, to, type, stamp, bold, margin = "", bare } = match.groups ?? {};
    if (bare !== undefined && !isRoleName(name)) continue;
    const addressee = to?.trim() ?? /^\(to (.+)\)$/.exec(note ?? lateNote ?? "")?.[1];
    const opening = text.slice(match[0].length) || lines[line + 1]?.text || lines[line + 2]?.text || "";
    marks.push({
      name,
      key: spellingKey(name),
      note: addressee || PASSING_NOTE.test(note ?? "") ? undefined : note,
      to: addressee,
      type,
      start,
      end: start + match[0].length,
      line,
      dress: [stamp && "stamp", bold && "bold", margin.replace(/\d+/, "1").slice(0, 7)].filter(Boolean).join("+"),
      opening: opening.slice(0, OPENING_CHARACTERS).trim(),
      above: lines[line - 1]?.text.trim() ?? "",
      isAnnounced: lines[line - 1]?.text === "" && Boolean(lines[line - 2]?.text.endsWith(":")),
    });
  }
  return marks;
}

/** A note is part of a name if it never changes, or tells speakers apart, as in "Agent (buyer)" and "Agent (seller)". */
export function withNotesInNames(marks: Mark[]): Mark[] {
  const handovers = group(
    pairs(marks).filter(([one, next]) => one.key === next.key && one.note && next.note && one.note !== next.note),
    ([one]) => one.key,
  );
  const noted = new Set<string>();
  for (const [key, own] of group(marks, (mark) => mark.key)) {
    const isConstant = own.every(({ note }) => note === own[0]?.note);
    if (isConstant || (handovers.get(key)?.length ?? 0) >= own.length / 3) noted.add(key);
  }
  return marks.map((mark) => {
    if (!mark.note || !noted.has(mark.key)) return mark;
    const name = `${mark.name} ${mark.note}`;
    return { ...mark, name, key: spellingKey(name) };
  });
}
