import type { Masker } from "@/lib/mask/masker";
import { UnreadableFileError } from "../errors";
import type { Remark } from "../remark";
import type { ImportEvent } from "./read";

/** What is left of a value that was cut short may no longer be recognised. */
const CUT_QUOTE = /"[^"]*…"/g;

/** The reader's events with every value masked, and a note of how many. With no masker, they are left alone. */
export function masked(events: AsyncGenerator<ImportEvent>, masker?: Masker): AsyncGenerator<ImportEvent> {
  return masker ? maskEach(events, masker) : events;
}

async function* maskEach(events: AsyncGenerator<ImportEvent>, masker: Masker): AsyncGenerator<ImportEvent> {
  const uncounted = masker.apart();
  const maskMessage = (message: string) => uncounted.text(message.replace(CUT_QUOTE, '"…"'));
  const note = (): Remark => ({ type: "remark", level: "note", code: "masked", message: masker.summary() });
  const remarks: Remark[] = [];
  try {
    for await (const event of events) {
      if (event.type === "conversation") {
        yield { ...event, conversation: masker.value(event.conversation) };
        continue;
      }
      const safe = {
        ...event,
        message: maskMessage(event.message),
        path: event.path && maskPath(uncounted, event.path),
      };
      if (safe.type === "remark") remarks.push(safe);
      else yield safe;
    }
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    if (Object.values(masker.counts).some(Boolean)) yield note();
    throw Object.assign(new UnreadableFileError(maskMessage(error.message)), { path: error.path });
  }
  // First, since an import keeps only so many.
  yield note();
  yield* remarks;
}

/** The ending stays, since it can say how to read the file. */
export function maskPath(masker: Masker, path: string): string {
  const ending = /(?:\.(?:jsonl?|ndjson|[ct]sv|txt|md|log|zip|gz|zst|eval|srt|vtt)){1,3}$/i.exec(path)?.[0] ?? "";
  return masker.text(path.slice(0, path.length - ending.length)) + ending;
}
