import type { FileHandle } from "node:fs/promises";
import { openScratchFile } from "@/lib/scratch-file";
import { orProblem, type Problem } from "../errors";
import { isObject, type JsonObject, parseJson } from "./json";
import { asObject } from "./loose-json";
import type { ListPiece, LongList, Place } from "./open-record";
import type { SourceRecord } from "./records";

export function isInspectSample(value: JsonObject): boolean {
  return "epoch" in value && "target" in value && Array.isArray(value.messages) && Array.isArray(value.events);
}

/** An Inspect `.json` log is one record, however many samples it has. */
export const INSPECT_SAMPLES: LongList = {
  key: "samples",
  applies: (head, firstItem) =>
    (head.includes('"eval"') && isObject(parseFields(head).eval)) ||
    (firstItem.includes('"epoch"') && isInspectSample(parseFields(firstItem))),
};

/** Gives each sample of an Inspect `.json` log as a log of its own, as `evalRecords` does for an archive. */
export class InspectLog {
  private run: unknown;
  /** Samples that come before `eval`, which names their task and model, wait for it on disk. */
  private scratch: FileHandle | undefined;
  private waiting: { place: Place; bytes: number }[] = [];

  async *read(piece: ListPiece): AsyncGenerator<SourceRecord | Problem> {
    if (piece.type === "list-start") {
      this.run = parseFields(piece.text).eval;
    } else if (piece.type === "list-end") {
      if (this.scratch) yield* this.release(this.scratch, piece.text);
    } else if (isObject(this.run)) {
      yield this.toRecord(piece.text, piece.place);
    } else {
      this.scratch ??= await openScratchFile();
      await this.scratch.appendFile(piece.text);
      this.waiting.push({ place: piece.place, bytes: Buffer.byteLength(piece.text) });
    }
  }

  async close(): Promise<void> {
    await this.scratch?.close();
    this.scratch = undefined;
    this.waiting = [];
  }

  private async *release(scratch: FileHandle, rest: string | undefined): AsyncGenerator<SourceRecord | Problem> {
    if (rest) this.run = parseFields(rest).eval;
    let position = 0;
    for (const { place, bytes } of this.waiting) {
      const { buffer } = await scratch.read(Buffer.alloc(bytes), 0, bytes, position);
      position += bytes;
      yield this.toRecord(buffer.toString(), place);
    }
    await this.close();
  }

  private toRecord(text: string, place: Place): SourceRecord | Problem {
    return orProblem(place.line, () => {
      const value = { eval: asObject(this.run), samples: parseJson(`[${text}]`) };
      return { type: "record", ...place, value, characters: text.length };
    });
  }
}

/** None, if the text is broken. */
function parseFields(text: string): JsonObject {
  const parsed = orProblem(0, () => ({ fields: asObject(parseJson(text)) }));
  return "fields" in parsed ? parsed.fields : {};
}
