import { count } from "@/lib/display";
import type { Turn } from "@/lib/transcript/conversation";
import { readTime } from "@/lib/transcript/time";
import { BadRecordError } from "../errors";
import { MAX_TURNS } from "../limits";
import { keptStart } from "./cut-short";
import { failedResult } from "./failure";
import type { Entry } from "./payload";

export function isReply({ role }: Entry): boolean {
  return role === "assistant" || role === "ai" || role === "model";
}

/** What a history holds between two traces, as JSON. */
export interface SavedHistory {
  turns: Turn[];
  places: [string, number[]][];
  ids: string[];
  failures: { id: string; place: number; failure: string }[];
  cutPlaces: number[];
}

/** The turns so far. Every model call repeats some of them, in order, and this tells those from the new ones. */
export class History {
  readonly turns: Turn[] = [];
  private readonly places = new Map<string, number[]>();
  private readonly ids = new Set<string>();
  private readonly openCalls: Entry[] = [];
  private readonly failures = new Map<string, { turn: Turn; failure: string }>();
  /** The places of turns that were cut short, which a later call may hold whole. */
  private readonly cutPlaces = new Set<number>();
  private requestStart = 0;

  save(): SavedHistory {
    const { turns, places, ids, cutPlaces } = this;
    const failures = [...this.failures].map(([id, { turn, failure }]) => ({ id, place: turns.indexOf(turn), failure }));
    return structuredClone({ turns, places: [...places], ids: [...ids], failures, cutPlaces: [...cutPlaces] });
  }

  restore(saved: SavedHistory): void {
    for (const turn of saved.turns) this.turns.push({ ...turn });
    for (const [key, places] of saved.places) this.places.set(key, [...places]);
    for (const id of saved.ids) this.ids.add(id);
    for (const { id, place, failure } of saved.failures)
      this.failures.set(id, { turn: this.turns[place] as Turn, failure });
    for (const place of saved.cutPlaces) this.cutPlaces.add(place);
  }

  startTrace(): void {
    this.startRequest();
    this.openCalls.length = 0;
  }

  /** The next request is new, even if an earlier one had the same words. */
  startRequest(): void {
    this.requestStart = this.turns.length;
  }

  /** The entries of a call's input that do not retrace earlier turns. */
  unseen(input: Entry[], agent: string, isCut = false): Entry[] {
    const lastAnswer = input.findLastIndex((entry) => isReply(entry) || entry.kind !== "message");
    const lastKnown = Math.max(lastAnswer, this.lastRelayed(input, agent));
    const cursors = new Map<string, number>();
    return input.filter((entry, index) => {
      const id = idOf(entry);
      this.complete(entry, agent);
      if (id && this.ids.has(id)) return entry.kind === "tool_result" && index === lastAnswer && this.awaits(entry);
      if (entry.callId) return true;
      // The end of an input that was cut short is not its request.
      const isRequest = index > lastKnown && !isCut;
      const from = Math.max(cursors.get(entry.kind) ?? 0, isRequest ? this.requestStart : 0);
      const place = this.placeOf(entry, agent, from);
      if (place !== undefined) cursors.set(entry.kind, place + 1);
      return place === undefined;
    });
  }

  /** The unanswered call that a tool's span or result belongs to. */
  openCall({ callId, tool }: { callId?: string; tool?: string }, taken?: Set<Entry>): Entry | undefined {
    return this.openCalls.find(
      (call) => !taken?.has(call) && (callId && call.callId ? call.callId === callId : !tool || call.tool === tool),
    );
  }

  add(entry: Entry, speaker: string, agent: string, at: number): void {
    if (this.turns.length >= MAX_TURNS) {
      throw new BadRecordError(`The conversation has more than the limit of ${count(MAX_TURNS)} turns.`);
    }
    const { kind, text: content } = entry;
    const call = kind === "tool_result" ? this.openCall(entry) : undefined;
    if (call) this.openCalls.splice(this.openCalls.indexOf(call), 1);
    if (kind === "tool_call") this.openCalls.push(entry);
    const key = keyOf(entry, agent);
    if (!this.places.get(key)?.push(this.turns.length)) this.places.set(key, [this.turns.length]);
    const id = idOf(entry);
    if (id) this.ids.add(id);
    if (keptStart(content)) this.cutPlaces.add(this.turns.length);
    const time = readTime(at);
    const turn = {
      speaker: kind === "tool_result" ? (call?.tool ?? entry.tool ?? entry.name ?? "tool") : speaker,
      content,
      ...(kind !== "message" && { kind }),
      ...(time && { time }),
    };
    if (id && entry.failure) this.failures.set(id, { turn, failure: entry.failure });
    this.turns.push(turn);
  }

  /**
   * An agent is given its partners' words as a user's, often in a trace of its own. This finds the last entry that
   * passes on what another agent said since this one last spoke.
   */
  private lastRelayed(input: Entry[], agent: string): number {
    const missed = this.turns.slice(
      this.turns.findLastIndex(({ speaker }) => speaker === agent) + 1,
      this.requestStart,
    );
    return input.findLastIndex(({ role, name, text }) =>
      missed.some(({ speaker, content }) => speaker !== role && (speaker === name || content.trim() === text.trim())),
    );
  }

  private placeOf(entry: Entry, agent: string, from: number): number | undefined {
    const start = keptStart(entry.text);
    if (start === undefined) return firstFrom(this.places.get(keyOf(entry, agent)) ?? [], from);
    const place = this.turns.findIndex(({ content }, index) => index >= from && content.startsWith(start));
    return place === -1 ? undefined : place;
  }

  /** Fills in an earlier turn of which this entry is a fuller copy. */
  private complete(entry: Entry, agent: string): void {
    const failed = this.failures.get(idOf(entry) ?? "");
    if (failed) failed.turn.content = failedResult(failed.failure, entry.text);
    if (this.cutPlaces.size === 0 || keptStart(entry.text) || this.places.has(keyOf(entry, agent))) return;
    for (const place of this.cutPlaces) {
      const turn = this.turns[place] as Turn;
      const isSameKind = (turn.kind ?? "message") === entry.kind;
      if (!isSameKind || !entry.text.startsWith(keptStart(turn.content) ?? turn.content)) continue;
      turn.content = entry.text;
      const key = keyOf(entry, agent);
      this.places.set(
        key,
        [...(this.places.get(key) ?? []), place].sort((a, b) => a - b),
      );
      this.cutPlaces.delete(place);
      return;
    }
  }

  private awaits(result: Entry): boolean {
    return this.openCalls.some(({ callId }) => callId === result.callId);
  }
}

function idOf({ kind, callId, messageId }: Entry): string | undefined {
  const id = callId ?? messageId;
  return id && `${kind} ${id}`;
}

/** Tool traffic is spelt differently in each place that records it, so only its order is compared. */
function keyOf({ kind, text, tool }: Entry, agent: string): string {
  if (kind === "tool_result") return `${kind} ${agent}`;
  return `${kind} ${kind === "tool_call" && tool ? tool : text.trim()}`;
}

function firstFrom(sorted: number[], from: number): number | undefined {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? from) < from) low = middle + 1;
    else high = middle;
  }
  return sorted[low];
}
