import type { Agent, Turn } from "@/lib/transcript/conversation";
import type { Adjustment } from "../adjustment";
import { orProblem, type Problem } from "../errors";
import type { Fields } from "../mapping";
import type { JsonObject } from "../records/json";
import type { SourceRecord } from "../records/records";

/** What a format finds. The importer derives a missing id, lists the speakers and checks the limits. */
export interface Draft {
  id?: string;
  metadata: JsonObject;
  agents: Agent[];
  /** Their times are stamps (records/stamps.ts) until the draft is completed. */
  turns: Turn[];
  adjustments?: Adjustment[];
  /** Turnwise wrote it, with scores or verdicts that point at its turns, so they stay exactly as they are. */
  isExport?: boolean;
  /** The fields that it was read from, where they were chosen and not fixed by a format. */
  fields?: Fields;
}

export type Finding = { type: "draft"; draft: Draft; line: number; position: string } | Problem;

/** Reads the records of one file that its format recognised. */
export interface FormatReader {
  add(record: SourceRecord): Iterable<Finding>;
  finish(): Iterable<Finding>;
  /** What counts only if the file turns out to hold no other conversation. */
  ifNothingElse?(): Iterable<Finding>;
}

export interface Format {
  /** As people see it. */
  name: string;
  recognises(value: unknown): boolean;
  /** One conversation can lie in several files, so one reader gets the whole folder or archive. */
  spansFiles?: boolean;
  open(): FormatReader;
}

/** A format in which each record is one whole conversation. `read` may throw a `BadRecordError`. */
export function conversationPerRecord<T>(format: {
  name: string;
  recognises(value: unknown): value is T;
  read(value: T): Draft;
}): Format {
  const reader: FormatReader = {
    add: ({ value, line, position }) => [
      orProblem<Finding>(line, () => ({ type: "draft", draft: format.read(value as T), line, position })),
    ],
    finish: () => [],
  };
  return { name: format.name, recognises: format.recognises, open: () => reader };
}
