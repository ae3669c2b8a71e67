import { count, fileSize } from "@/lib/display";
import type { Finding, FormatReader } from "../drafts/format";
import { problem, UnreadableFileError } from "../errors";
import { MAX_GROUPED_CHARACTERS, MAX_GROUPED_LINES } from "../limits";
import type { JsonObject } from "../records/json";
import type { SourceRecord } from "../records/records";
import { assemble } from "./assemble";
import type { Span } from "./span";

export type Origin = Pick<SourceRecord, "line" | "position" | "path">;
export type Held<T> = Origin & { item: T };

export interface SpanSource {
  /** The raw spans in a record. Those with the same key are pieces or copies of one span. */
  split(record: JsonObject): { key: string | undefined; raw: JsonObject }[];
  toSpans(raws: Held<JsonObject>[]): Held<Span>[];
}

/** For a source in which each span can be read by itself. */
export function eachBy(toSpan: (raw: JsonObject) => Span): SpanSource["toSpans"] {
  return (raws) => raws.map((held) => ({ ...held, item: toSpan(held.item) }));
}

const NOT_JOINED =
  "The files before this one hold too many spans to keep in memory, so a trace that goes on from them is read in two parts. Import fewer files at a time.";

/** Holds spans until the import ends, since any trace may still go on, and then groups them into conversations. */
export class TraceLog implements FormatReader {
  private readonly held = new Map<string | symbol, Held<JsonObject>>();
  private characters = 0;
  private first?: Origin;
  /** The file that is being read, and how much was held when it began. */
  private file: { path?: string; characters: number; spans: number } = { characters: 0, spans: 0 };

  constructor(private readonly source: SpanSource) {}

  add({ value, line, position, path, characters }: SourceRecord): Finding[] {
    const findings = path === this.file.path ? [] : this.startFile(path);
    this.first ??= { line, position, path };
    for (const { key, raw } of this.source.split(value as JsonObject)) {
      const earlier = key === undefined ? undefined : this.held.get(key);
      const filled = Object.fromEntries(Object.entries(raw).filter(([, field]) => field != null));
      this.held.set(key ?? Symbol(), { line, position, path, ...earlier, item: { ...earlier?.item, ...filled } });
    }
    this.characters += characters;
    const fits =
      this.characters - this.file.characters <= MAX_GROUPED_CHARACTERS &&
      this.held.size - this.file.spans <= MAX_GROUPED_LINES;
    if (fits) return findings;
    throw new UnreadableFileError(
      `A file of traces is limited to ${fileSize(MAX_GROUPED_CHARACTERS)} and ${count(MAX_GROUPED_LINES)} spans. Split it.`,
    );
  }

  finish(): Iterable<Finding> {
    if (this.held.size > 0 || !this.first) return assemble(this.source.toSpans([...this.held.values()]));
    const { line, path } = this.first;
    return [{ ...problem(line, "The trace has no spans, and no log records of messages."), path }];
  }

  private startFile(path: string | undefined): Finding[] {
    const isFull = this.characters > MAX_GROUPED_CHARACTERS / 2 || this.held.size > MAX_GROUPED_LINES / 2;
    const findings = isFull ? [...this.finish(), { ...problem(0, NOT_JOINED), path }] : [];
    if (isFull) {
      this.held.clear();
      this.characters = 0;
      this.first = undefined;
    }
    this.file = { path, characters: this.characters, spans: this.held.size };
    return findings;
  }
}
