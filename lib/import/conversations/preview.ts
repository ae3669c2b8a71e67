import { Readable } from "node:stream";
import { clip } from "@/lib/display";
import type { Masker } from "@/lib/mask/masker";
import { type Conversation, isMessage, type Turn } from "@/lib/transcript/conversation";
import { type Problem, UnreadableFileError } from "../errors";
import { FileText } from "../files/decode";
import { Excerpt } from "../files/excerpt";
import type { LogFile } from "../files/log-file";
import { peek } from "../files/peek";
import { firstMembers } from "../files/zip-start";
import { PREVIEW_BYTES } from "../limits";
import type { Fields, Mapping } from "../mapping";
import { wholeText } from "../records/records";
import type { Remark } from "../remark";
import { masked } from "./masked";
import { Outline } from "./outline";
import { readLogs } from "./read";

/** What stands for the format of a file or an archive that holds more than one. */
export const SEVERAL_FORMATS = "Several formats";

const SHOWN_TURNS = 6;
const SHOWN_PROBLEMS = 3;
const MOST_SPEAKERS = 100;

export type Preview = Awaited<ReturnType<typeof previewFiles>>;

/** What the start of a file would give. It is `doubtful` where someone should look before it is imported. */
export async function previewLog(
  bytes: AsyncIterable<Uint8Array>,
  filename: string,
  mapping?: Mapping,
  masker?: Masker,
) {
  const { head, whole } = await peek(bytes, PREVIEW_BYTES);
  const preview = await previewFiles([{ name: filename, bytes: () => whole }], mapping, masker);
  if (!preview.error) return preview;
  const start = Buffer.concat(head);
  const mayBeCutZip = start.length >= PREVIEW_BYTES && start.toString("latin1", 0, 4) === "PK\x03\x04";
  const members = mayBeCutZip ? firstMembers(start, filename) : [];
  return members.length > 0 ? { ...(await previewFiles(members, mapping, masker?.apart())), partial: true } : preview;
}

async function previewFiles(logs: LogFile[], mapping?: Mapping, masker?: Masker) {
  const excerpt = new Excerpt();
  const outline = new Outline();
  const speakers = new Set<string>();
  const found = { format: "", conversations: 0, turns: 0, firstTurns: [] as Turn[], skipped: 0, error: "" };
  const problems: Problem[] = [];
  const remarks: Remark[] = [];
  let fields: Fields | undefined;
  try {
    const events = readLogs(logs, { mapping, excerpt, onRecord: (value) => outline.add(value) });
    for await (const event of masked(events, masker)) {
      if (event.type === "remark") remarks.push(event);
      else if (event.type === "problem") {
        if (found.skipped++ < SHOWN_PROBLEMS) problems.push(event);
      } else {
        if (found.conversations++ === 0) found.firstTurns = openingOf(event.conversation);
        found.format = !found.format || found.format === event.format ? event.format : SEVERAL_FORMATS;
        found.turns += event.conversation.turns.length;
        fields ??= event.fields;
        for (const { speaker } of event.conversation.turns.filter(isMessage)) speakers.add(clip(speaker, 80));
      }
    }
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    found.error = error.message;
  }
  // A text in which no speaker was found gives no record, and its names are needed most of all.
  if (!outline.shape && excerpt.first) outline.addText(await textOf(excerpt.first));
  const canChoose = outline.fields.size > 1 || outline.textSpeakers.length > 1;
  const choices = {
    lists: [...outline.lists],
    fields: [...outline.fields],
    textSpeakers: outline.textSpeakers,
    chosen: { ...fields, ...mapping },
  };
  return {
    ...found,
    speakers: [...speakers].slice(0, MOST_SPEAKERS),
    problems,
    remarks,
    ...(masker ? masker.value(choices) : choices),
    shape: outline.shape,
    partial: excerpt.isPartial,
    doubtful:
      remarks.some(({ level }) => level === "warning") ||
      (canChoose && (found.conversations === 0 || found.skipped > found.turns)),
  };
}

function openingOf({ turns }: Conversation): Turn[] {
  return turns
    .filter(isMessage)
    .slice(0, SHOWN_TURNS)
    .map(({ speaker, content }) => ({ speaker: clip(speaker, 80), content: clip(content, 240) }));
}

async function textOf(bytes: Uint8Array): Promise<string> {
  try {
    return await wholeText(new FileText(Readable.from([bytes])));
  } catch (error) {
    if (error instanceof UnreadableFileError) return "";
    throw error;
  }
}
