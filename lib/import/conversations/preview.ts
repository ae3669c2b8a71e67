import { clip } from "@/lib/display";
import type { Turn } from "@/lib/transcript/conversation";
import { isMessage } from "@/lib/transcript/conversation";
import type { Problem } from "../errors";
import { UnreadableFileError } from "../errors";
import { messagePerLine } from "../formats/message-per-line";
import type { Mapping } from "../mapping";
import type { Remark } from "../remark";
import { Outline } from "./outline";
import { readConversations } from "./read";

const SHOWN_TURNS = 6;
const MOST_LISTED = 100;
const MOST_EVENTS = 2000;

export type Preview = Awaited<ReturnType<typeof previewLog>>;

/** What the start of a file would give. It is `doubtful` where someone should look, and could choose other fields. */
export async function previewLog(bytes: AsyncIterable<Uint8Array>, filename: string, mapping?: Mapping) {
  const outline = new Outline();
  const onRecord = (value: unknown) => outline.add(value);
  const remarks: Remark[] = [];
  let chosen: Mapping | undefined;
  const speakers = new Set<string>();
  const problems: Problem[] = [];
  const found = { format: "", conversations: 0, turns: 0, firstTurns: [] as Turn[], error: "" };
  try {
    for await (const event of readConversations(bytes, { filename, mapping, onRecord })) {
      if (found.conversations + problems.length >= MOST_EVENTS) break;
      if (event.type === "problem") {
        problems.push(event);
        continue;
      }
      if (event.type === "remark") {
        remarks.push(event);
        continue;
      }
      chosen ??= event.fields;
      const messages = event.conversation.turns.filter(isMessage);
      if (found.conversations++ === 0)
        found.firstTurns = messages
          .slice(0, SHOWN_TURNS)
          .map(({ speaker, content }) => ({ speaker: clip(speaker, 80), content: clip(content, 240) }));
      found.format ||= event.format;
      found.turns += event.conversation.turns.length;
      for (const { speaker } of messages) speakers.add(clip(speaker, 80));
    }
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    found.error = error.message;
  }
  const isGuess = found.format.startsWith(messagePerLine.name);
  const looksWrong =
    isGuess &&
    (speakers.size < 2 || found.turns === found.conversations || (found.turns > 20 && speakers.size > found.turns / 2));
  return {
    ...found,
    speakers: [...speakers].slice(0, MOST_LISTED),
    remarks,
    lists: [...outline.lists],
    fields: [...outline.fields],
    textSpeakers: outline.textSpeakers,
    chosen: { ...chosen, ...mapping },
    shape: outline.shape,
    skipped: problems.length,
    problems: problems.slice(0, 3),
    doubtful: outline.fields.size > 1 && (problems.length > found.turns || looksWrong),
  };
}
