import { sum } from "d3-array";
import { clip } from "@/lib/display";
import { type Conversation, isMessage, type Turn } from "@/lib/transcript/conversation";
import type { Finding } from "../../drafts/format";
import type { Mapping } from "../../mapping";
import type { SourceRecord } from "../../records/records";
import type { Remark } from "../../remark";
import { plainTextOf } from "../outline";

export type Doubt = Pick<Remark, "code" | "message" | "mend">;

export interface Reading {
  conversation: Conversation;
  messages: Turn[];
  hasOwnId: boolean;
}

const MOST_RECORDS = 500;
const MOST_RECORD_CHARACTERS = 500_000;
const MOST_TURN_CHARACTERS = 4_000_000;

/** The first records of a file, with the conversations that came of them. Checks look at this, and at nothing else. */
export class Sample {
  readonly readings: Reading[] = [];
  /** Whether a format that guesses at the structure read any of it. */
  isGuess = false;
  /** How many pieces of text the formats say that they left out. */
  explained = 0;
  /** Whether some conversation of these records was too much to hold. */
  overflowed = false;
  isPartial = false;
  private readonly held: SourceRecord[] = [];
  private readonly skippedLines = new Set<number>();
  private recordCharacters = 0;
  private turnCharacters = 0;

  constructor(readonly mapping: Mapping = {}) {}

  addRecord(record: SourceRecord): void {
    this.isPartial ||= this.held.length >= MOST_RECORDS || this.recordCharacters >= MOST_RECORD_CHARACTERS;
    if (this.isPartial) return;
    this.held.push(record);
    this.recordCharacters += record.characters;
  }

  addProblem(line: number): void {
    if (this.covers(line)) this.skippedLines.add(line);
  }

  addConversation(conversation: Conversation, { draft, line }: Finding & { type: "draft" }, isGuess: boolean): void {
    if (!this.covers(line) || this.readings.length >= MOST_RECORDS) return;
    this.overflowed ||= this.turnCharacters > MOST_TURN_CHARACTERS;
    if (this.overflowed) return;
    this.turnCharacters += sum(conversation.turns, ({ content }) => content.length + 100);
    this.isGuess ||= isGuess;
    for (const adjustment of draft.adjustments ?? []) {
      if (adjustment.kind === "branches") this.explained += adjustment.turns;
      if (adjustment.kind === "left-out") this.explained += adjustment.count;
    }
    const messages = conversation.turns.filter((turn) => isMessage(turn) && turn.content.trim() !== "");
    this.readings.push({ conversation, messages, hasOwnId: draft.id !== undefined });
  }

  /** Without those that were skipped, as their problems already tell of them. */
  get records(): unknown[] {
    return this.held.filter(({ line }) => !this.skippedLines.has(line)).map(({ value }) => value);
  }

  get messages(): Turn[] {
    return this.readings.flatMap(({ messages }) => messages);
  }

  get isText(): boolean {
    return plainTextOf(this.held[0]?.value) !== undefined;
  }

  private covers(line: number): boolean {
    return line <= (this.held.at(-1)?.line ?? 0) || (!this.isPartial && this.isText);
  }
}

/** Names from a file, for a message that stays short whatever the file holds. */
export function quoted(names: string[]): string {
  const shown = names.slice(0, 3).map((name) => `"${clip(name, 40)}"`);
  return [...shown, ...(names.length > shown.length ? ["…"] : [])].join(", ");
}
