import { splitTranscript, withoutColours } from "../text/transcript";
import type { SourceRecord } from "./records";

const MOST_INDENT = 8;
const CONVERSATION_HEADING =
  /^[-=#* ]{0,20}(?:conversation|dialogue|chat|episode|transcript|session) #?\d+[-=#*: ]{0,20}$/im;

/** A reply may hold such a line too, so it counts only where it stands above the first turn as well. */
const RUN_BANNER =
  /^[-=#*]{3,80} ?(?:run|trial|game|match|case|sample|simulation|negotiation|debate) #?\d+(?: ?(?:\/|of) ?\d+)? ?[-=#*]{3,80} *$/im;

/** One record for a text file, or one for each part under a heading such as "Conversation 2". */
export function* transcriptRecords(text: string): Generator<SourceRecord> {
  let line = 1;
  for (const part of withoutColours(text).replace(/\r\n?/g, "\n").split(CONVERSATION_HEADING).flatMap(runsOf)) {
    if (part.trim())
      yield {
        type: "record",
        value: { transcript: withoutBlankEnds(part) },
        line,
        position: String(line),
        characters: part.length,
      };
    line += part.split("\n").length - 1;
  }
}

/** The first line keeps its indent where other lines share it, since an indent is part of a style. */
function withoutBlankEnds(part: string): string {
  const indent = /[^\n]*$/.exec(part.slice(0, part.search(/\S/)).slice(-MOST_INDENT))?.[0] ?? "";
  const text = part.trim();
  return text.includes(`\n${indent}`) ? indent + text : text;
}

/** Cuts a text at banners such as "=== RUN 2 ===". What stands above a run and is no talk becomes its preamble. */
function runsOf(text: string): string[] {
  const parts = text.split(RUN_BANNER);
  if (parts.length < 3 || splitTranscript(withoutBlankEnds(parts[0] ?? ""))) return [text];
  const runs: string[] = [];
  let above = "";
  for (const part of parts) {
    above += part;
    if (!splitTranscript(withoutBlankEnds(part))) continue;
    runs.push(above);
    above = "";
  }
  return runs.length > 1 ? [...runs, above] : [text];
}
