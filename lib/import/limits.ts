import { fileSize } from "@/lib/display";
import { UnreadableFileError } from "./errors";

const MB = 1024 ** 2;

export const MAX_FILE_BYTES = 2048 * MB;
/** One JSON record: a line of JSONL, or an item of a top-level array. */
export const MAX_RECORD_CHARACTERS = 100 * MB;
export const MAX_MESSAGE_CHARACTERS = 20 * MB;
export const MAX_TURNS = 20_000;
export const MAX_NESTING = 100;
/** A log with one message a line is held in memory until it ends, since any conversation may still go on. */
export const MAX_GROUPED_CHARACTERS = 500 * MB;
export const MAX_GROUPED_LINES = 2_000_000;

/** How much of a file a preview reads. */
export const PREVIEW_BYTES = 2 * MB;
/** A zip's index is at its end, so one of up to this size is sent whole for its preview. */
export const PREVIEW_ZIP_BYTES = 32 * MB;

export const MAX_UNPACKED_BYTES = 10 * 1024 * MB;
export const MAX_FILES = 200_000;
export const MAX_ARCHIVE_DEPTH = 3;

export function unpacksTooLarge(): UnreadableFileError {
  return new UnreadableFileError(`Unpacked, it is over the limit of ${fileSize(MAX_UNPACKED_BYTES)}. Split it.`);
}
