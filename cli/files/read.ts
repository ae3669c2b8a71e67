import { type Command, InvalidArgumentError } from "commander";
import { masked } from "@/lib/import/conversations/masked";
import { readLogs } from "@/lib/import/conversations/read";
import { UnreadableFileError } from "@/lib/import/errors";
import { native } from "@/lib/import/formats/native";
import { type Mapping, mappingSchema } from "@/lib/import/mapping";
import type { Mend } from "@/lib/import/remark";
import type { Conversation } from "@/lib/transcript/conversation";
import { withOverlay } from "@/lib/transcript/overlay";
import type { Period } from "@/lib/transcript/period";
import { printable, warn } from "../terminal/output";
import { inPeriod } from "./period";
import { describeRemark, flagOf } from "./remarks";
import type { Source } from "./sources";
import { findSources } from "./sources";
import { withVerdicts } from "./verdicts";

export interface FileOptions extends Period {
  listField?: string;
  conversationField?: string;
  speakerField?: string;
  textField?: string;
  answerField?: string;
  orderField?: string;
  speakers?: string[];
  encoding?: string;
  mask?: boolean;
  tag?: Record<string, string>;
  role?: Record<string, string>;
  /** Keep the `verdicts` of an export's turns. */
  withVerdicts?: boolean;
}

function addPair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError("Write it as name=value.");
  return { ...earlier, [name]: value };
}

function splitNames(text: string): string[] {
  const names = text.split(",").map((name) => name.trim());
  if (names.includes("")) throw new InvalidArgumentError("Write the names with commas between.");
  return names;
}

export function withFileOptions(command: Command): Command {
  return command
    .option("--list-field <name>", "if a log is misread: the list of messages in each record")
    .option("--conversation-field <name>", "which conversation a message belongs to")
    .option("--speaker-field <name>", "who speaks")
    .option("--text-field <name>", "what is said")
    .option("--answer-field <name>", "the reply, where a row also holds one")
    .option("--order-field <name>", "the numbers or times that order the messages")
    .option("--speakers <A,B>", "in a text transcript, the only names that take turns", splitNames)
    .option("--encoding <name>", "the files' encoding, such as windows-1251")
    .option("--mask", "replace emails, phone and card numbers and API keys by placeholders")
    .option("--tag <key=value>", "add this metadata to every conversation; can be repeated", addPair)
    .option("--role <agent=role>", "give an agent that has no role this one; can be repeated", addPair);
}

export function mappingOf(options: FileOptions): Mapping | undefined {
  const given = Object.entries({
    list: options.listField,
    conversation: options.conversationField,
    speaker: options.speakerField,
    text: options.textField,
    answer: options.answerField,
    order: options.orderField,
    speakers: options.speakers,
    encoding: options.encoding,
  }).filter(([, value]) => value);
  if (given.length === 0) return undefined;
  const { data, error } = mappingSchema.safeParse(Object.fromEntries(given));
  if (error) throw new Error(`${flagOf(error.issues[0]?.path[0] as Mend)} is too long.`);
  return data;
}

/** The conversations of FILE…, where `-` is standard input. What is skipped is reported on standard error. */
export async function* readFiles(paths: string[], options?: FileOptions): AsyncGenerator<Conversation> {
  yield* inPeriod(readSources(await findSources(paths), warn, options), options ?? {}, warn);
}

/** Among several files, one that holds no conversation is only a warning. Reading nothing at all is an error. */
export async function* readSources(
  sources: Source[],
  report: (warning: string) => void,
  options: FileOptions = {},
): AsyncGenerator<Conversation> {
  const distinct = new Map(sources.map((source) => [source.path, source]));
  if (distinct.size < sources.length) report("A file that is named twice is read once.");
  let record: unknown;
  const onRecord = (value: unknown) => {
    record = value;
  };
  const masker = options.mask ? (await import("./mask")).localMasker() : undefined;
  const events = readLogs([...distinct.values()], { mapping: mappingOf(options), onRecord });
  try {
    for await (const event of masked(events, masker)) {
      if (event.type === "conversation") {
        const conversation = withOverlay(event.conversation, { tags: options.tag, roles: options.role });
        // A native conversation comes straight after its own record.
        const mayHaveVerdicts = options.withVerdicts && event.format.startsWith(native.name);
        yield mayHaveVerdicts ? withVerdicts(conversation, record, report) : conversation;
      } else if (event.type === "remark") report(describeRemark(event));
      else report(`${event.path ?? sources[0]?.path}${event.line ? `:${event.line}` : ""}: ${event.message}`);
    }
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    const path = error.path ?? (sources.length === 1 ? sources[0]?.path : undefined);
    throw new Error(printable(path ? `${path}: ${error.message}` : error.message), { cause: error });
  }
}
