import { withoutColours } from "../text/transcript";
import type { SourceRecord } from "./records";

const CONVERSATION_HEADING =
  /^[-=#* ]{0,20}(?:conversation|dialogue|chat|episode|transcript|session) #?\d+[-=#*: ]{0,20}$/im;

/** One record for a text file, or one for each part under a heading such as "Conversation 2". */
export function* transcriptRecords(text: string): Generator<SourceRecord> {
  let line = 1;
  for (const part of withoutColours(text).replace(/\r\n?/g, "\n").split(CONVERSATION_HEADING)) {
    if (part.trim())
      yield {
        type: "record",
        value: { transcript: part.trim() },
        line,
        position: String(line),
        characters: part.length,
      };
    line += part.split("\n").length - 1;
  }
}
