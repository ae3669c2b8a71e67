import { createHash } from "node:crypto";
import { decoded } from "../records/embedded";
import { isObject } from "../records/json";
import { candidateSpeakers } from "../text/transcript";

const MOST_LISTED = 100;
const MOST_RECORDS = 200;
const MOST_DEPTH = 8;
const ITEMS_SEEN = 20;

/** The text of a record that stands for a text file, or a part of one. */
export function plainTextOf(record: unknown): string | undefined {
  if (!isObject(record) || typeof record.transcript !== "string") return undefined;
  return Object.keys(record).length === 1 ? record.transcript : undefined;
}

/** What the first records of a file hold, and so what a mapping could name. */
export class Outline {
  readonly lists = new Set<string>();
  readonly fields = new Set<string>();
  private readonly labels = new Map<string, number>();
  private firstKeys: string[] = [];
  private records = 0;

  add(record: unknown): void {
    if (this.records++ >= MOST_RECORDS) return;
    const text = plainTextOf(record);
    if (text !== undefined) {
      this.addText(text);
      return;
    }
    if (this.firstKeys.length === 0) this.firstKeys = keysOf(record);
    this.walk(record, [], []);
  }

  addText(text: string): void {
    for (const name of candidateSpeakers(text)) this.labels.set(name, (this.labels.get(name) ?? 0) + 1);
  }

  /** The names that open lines of a text file, the most frequent first. */
  get textSpeakers(): string[] {
    const byUse = [...this.labels].sort((a, b) => b[1] - a[1]);
    return byUse.slice(0, MOST_LISTED).map(([label]) => label);
  }

  /** Alike for files with the same fields, or for text files with the same leading names. Empty if neither is known. */
  get shape(): string {
    const parts = this.firstKeys.length > 0 ? this.firstKeys : this.textSpeakers.slice(0, 2).map((name) => `${name}:`);
    if (parts.length === 0) return "";
    return createHash("sha256").update(JSON.stringify(parts.toSorted())).digest("hex").slice(0, 16);
  }

  /** A list is named by its path from the record, and a field by its path from the list's item that holds it. */
  private walk(raw: unknown, path: string[], pathInItem: string[]): void {
    if (path.length > MOST_DEPTH) return;
    const value = decoded(raw);
    if (isObject(value)) {
      for (const [key, inner] of Object.entries(value).slice(0, MOST_LISTED)) {
        this.walk(inner, [...path, key], [...pathInItem, key]);
      }
    } else if (Array.isArray(value)) {
      const items = value.slice(0, ITEMS_SEEN).filter((item) => typeof item === "object" && item !== null);
      if (value.length > 0) note(this.lists, path);
      if (items.length < Math.min(value.length, ITEMS_SEEN)) note(this.fields, pathInItem);
      for (const item of items) this.walk(item, path, []);
    } else note(this.fields, pathInItem);
  }
}

function note(paths: Set<string>, path: string[]): void {
  if (path.length > 0 && paths.size < MOST_LISTED) paths.add(path.join("."));
}

/** A record's fields, and those of the first item of each of its lists: many logs are `{id, messages}` outside. */
function keysOf(record: unknown, depth = 2): string[] {
  if (Array.isArray(record)) return depth > 0 ? keysOf(record[0], depth - 1).map((key) => `[].${key}`) : [];
  if (!isObject(record)) return [];
  return Object.entries(record).flatMap(([key, value]) => [
    key,
    ...(Array.isArray(value) ? keysOf(value, Math.min(depth, 1)).map((inner) => key + inner) : []),
  ]);
}
