import { createHmac } from "node:crypto";
import { plural } from "@/lib/display";
import { cards } from "./cards";
import { emails } from "./emails";
import type { Finder } from "./finder";
import { keys } from "./keys";
import { phones } from "./phones";
import { plain } from "./plain";

/** In this order, since an address may hold a number. */
const FINDERS = [
  ["email", emails],
  ["key", keys],
  ["card", cards],
  ["phone", phones],
] as const;
type Kind = (typeof FINDERS)[number][0];

const CONTEXT_CHARACTERS = 40;
/** About 61 bits, so that among millions of values no two are likely to share a placeholder. */
const TAG_LETTERS = 13;
/** In JSON within a text, the "n" of a line break is no part of what follows. */
const ESCAPE = /(\\[nrt])/;

/** Puts a placeholder for each value, and counts them. Under one key, a value as written always gets the same one. */
export class Masker {
  readonly counts: Record<Kind, number> = { email: 0, phone: 0, card: 0, key: 0 };

  constructor(private readonly key: Uint8Array) {}

  /** `field` is the name that the text stands under, such as "phone". */
  text(text: string, field = ""): string {
    return text
      .split(ESCAPE)
      .map((piece) => this.piece(piece, field && `${field}: `))
      .join("");
  }

  /** Every text, name and whole number in a JSON value. */
  value<Value>(value: Value, field = ""): Value {
    if (typeof value === "string") return this.text(value, field) as Value;
    if (Number.isInteger(value)) {
      const masked = this.text(String(value), field);
      return masked === String(value) ? value : (masked as Value);
    }
    if (Array.isArray(value)) return value.map((item) => this.value(item, field)) as Value;
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [this.text(name), this.value(item, name)]),
    ) as Value;
  }

  /** One that gives the same placeholders, and counts by itself. */
  apart(): Masker {
    return new Masker(this.key);
  }

  summary(): string {
    const { email, phone, card, key } = this.counts;
    return `Masked ${plural(email, "email")}, ${plural(phone, "phone number")}, ${plural(card, "card number")} and ${plural(key, "API key")}.`;
  }

  private piece(text: string, lead: string): string {
    const isPlain = plain(text) === text;
    for (const [kind, finder] of FINDERS) {
      // As written first, since an odd space or dash may be all that parts two values.
      text = this.replace(kind, finder, text, text, lead);
      if (!isPlain) text = this.replace(kind, finder, text, plain(text), lead);
    }
    return text;
  }

  /** Replaces in `text` what is found at the same place in `read`. */
  private replace(kind: Kind, { pattern, confirm }: Finder, text: string, read: string, lead: string): string {
    // Most texts hold nothing, and `matchAll` copies its pattern.
    if ((kind === "email" && !/@|%40/.test(read)) || read.search(pattern) < 0) return text;
    let masked = "";
    let done = 0;
    for (const { 0: candidate, index: at } of read.matchAll(pattern)) {
      const before = at < CONTEXT_CHARACTERS ? lead + read.slice(0, at) : read.slice(at - CONTEXT_CHARACTERS, at);
      for (const found of confirm(candidate, before)) {
        const start = read.indexOf(found, Math.max(at, done));
        masked += text.slice(done, start) + this.placeholder(kind, text.slice(start, start + found.length));
        done = start + found.length;
      }
    }
    return masked + text.slice(done);
  }

  /** Letters only, so that no classifier takes it for a figure. */
  private placeholder(kind: Kind, found: string): string {
    this.counts[kind]++;
    const hash = createHmac("sha256", this.key).update(found).digest().subarray(0, TAG_LETTERS);
    return `[${kind} ${String.fromCharCode(...hash.map((byte) => 97 + (byte % 26)))}]`;
  }
}
