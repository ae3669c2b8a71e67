import { storable } from "@/lib/storable";
import type { Conversation } from "@/lib/transcript/conversation";
import type { Finding, Format, FormatReader } from "../drafts/format";
import { unwrapTexts } from "../drafts/wrapped-text";
import type { Problem } from "../errors";
import { orProblem, problem, UNRECOGNISED, UnreadableFileError } from "../errors";
import type { Excerpt } from "../files/excerpt";
import type { LogFile } from "../files/log-file";
import { formatsFor } from "../formats";
import { mappedFormat } from "../formats/chosen-fields";
import { type Fields, type Mapping, namesFields } from "../mapping";
import type { PlainFile } from "../records/unpack";
import { unpack } from "../records/unpack";
import type { Remark } from "../remark";
import { complete } from "./complete";
import { Diagnosis } from "./diagnosis";
import { isChecked, Review } from "./review";

export type ImportEvent =
  | { type: "conversation"; conversation: Conversation; format: string; fields?: Fields; hasMadeUpId?: boolean }
  | Problem
  | Remark;

export interface ReadOptions {
  mapping?: Mapping;
  /** Reads only the start of the files. */
  excerpt?: Excerpt;
  onRecord?: (value: unknown) => void;
}

const MOST_HELD_PROBLEMS = 1000;

type Origin = { file: PlainFile; syntax?: string };
type Readers = Map<Format, Origin & { reader: FormatReader }>;

export function readConversations(
  bytes: AsyncIterable<Uint8Array>,
  { filename, ...options }: ReadOptions & { filename: string },
) {
  return readLogs([{ name: filename, bytes: () => bytes }], options);
}

/**
 * Reads the conversations of some files, with a problem for each record or file that had to be skipped. Remarks come
 * last. The same bytes give the same events however they are chunked. Throws `UnreadableFileError` when there is no
 * conversation at all, or a file passes a limit after which it cannot be read on.
 */
export async function* readLogs(logs: LogFile[], options: ReadOptions = {}): AsyncGenerator<ImportEvent> {
  const speakers = options.mapping?.speakers;
  const formats = namesFields(options.mapping) ? [mappedFormat(options.mapping)] : formatsFor(speakers);
  const shared: Readers = new Map();
  const review = new Review(options.mapping);
  let [files, conversations] = [0, 0];
  // It is the error if its file is the only one, and otherwise a problem.
  let refusal: Problem | undefined;
  const counted = (event: ImportEvent) => {
    conversations += Number(event.type === "conversation");
    return event;
  };
  for (const log of logs) {
    for await (const file of unpack(log, options.mapping, options.excerpt)) {
      if (options.excerpt?.hasRoom() === false) break;
      if (refusal) yield refusal;
      refusal = undefined;
      files++;
      const before = conversations;
      try {
        const isAlone = logs.length === 1 && file.path === log.name;
        const events = readFile(file, formats, isAlone ? undefined : shared, review, options);
        for await (const event of isAlone ? events : quietIfRefused(events)) yield counted(event);
      } catch (error) {
        if (!(error instanceof UnreadableFileError)) throw error;
        if (conversations > before) throw Object.assign(error, { path: file.path });
        refusal = { ...problem(0, error.message), path: file.path };
      }
      review.endFile(file.path);
    }
  }
  if (refusal && files === 1) throw new UnreadableFileError(refusal.message);
  if (refusal) yield refusal;
  for (const event of finish(shared, review)) yield counted(event);
  review.endFile();
  if (conversations === 0) throw new UnreadableFileError("None of the files holds a conversation.");
  yield* review.remarks();
}

/** Holds back a file's first problems, so that a README among logs is one refusal and not a problem for each line. */
async function* quietIfRefused(events: AsyncIterable<ImportEvent>): AsyncGenerator<ImportEvent> {
  let held: ImportEvent[] | undefined = [];
  for await (const event of events) {
    if (held && event.type === "problem" && held.length < MOST_HELD_PROBLEMS) held.push(event);
    else {
      yield* held ?? [];
      held = undefined;
      yield event;
    }
  }
  yield* held ?? [];
}

async function* readFile(
  file: PlainFile,
  formats: Format[],
  shared: Readers | undefined,
  review: Review,
  { onRecord }: ReadOptions,
): AsyncGenerator<ImportEvent> {
  const diagnosis = new Diagnosis();
  const own: Readers = new Map();
  let found = false;
  const noted = (event: ImportEvent): ImportEvent => {
    found ||= event.type === "conversation";
    if (event.type !== "problem") return event;
    diagnosis.noteProblem(event);
    review.addProblem(event.line);
    return { ...event, path: event.path ?? file.path };
  };
  for await (const record of file.records) {
    if (record.type === "remark") {
      review.addRemark({ ...record, path: file.path });
      continue;
    }
    if (record.type === "problem") {
      yield noted(record);
      continue;
    }
    diagnosis.noteRecord(record.value);
    onRecord?.(record.value);
    // Every record is judged by itself, since a log's first line is often unlike the rest.
    const format = formats.find(({ recognises }) => recognises(record.value));
    if (!format) {
      yield noted(problem(record.line, UNRECOGNISED));
      continue;
    }
    review.addRecord(record, format);
    const readers = (format.spansFiles && shared) || own;
    const open = readers.get(format) ?? { reader: format.open(), file, syntax: record.syntax };
    readers.set(format, open);
    found ||= readers === shared;
    for (const finding of open.reader.add({ ...record, path: file.path }))
      yield noted(toEvent(finding, format, { file, syntax: record.syntax }, review));
  }
  for (const event of finish(own, review)) yield noted(event);
  if (!found) for (const event of finish(own, review, "ifNothingElse")) yield noted(event);
  if (!found) throw diagnosis.refusal();
}

function* finish(
  readers: Readers,
  review: Review,
  step: "finish" | "ifNothingElse" = "finish",
): Generator<ImportEvent> {
  for (const [format, open] of readers) {
    for (const finding of open.reader[step]?.() ?? []) yield toEvent(finding, format, open, review);
  }
}

function toEvent(finding: Finding, format: Format, { file, syntax }: Origin, review: Review): ImportEvent {
  if (finding.type === "problem") return finding;
  return orProblem<ImportEvent>(finding.line, () => {
    const draft = isChecked(format) ? unwrapTexts(finding.draft) : finding.draft;
    const conversation = complete(draft, `${storable(file.name)}:${finding.position}`, review.times);
    review.addConversation(conversation, { ...finding, draft }, format, file.path);
    const name = syntax ? `${format.name} (${syntax})` : format.name;
    return {
      type: "conversation",
      conversation,
      format: name,
      fields: finding.draft.fields,
      hasMadeUpId: draft.id === undefined,
    };
  });
}
