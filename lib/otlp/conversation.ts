import { createHash } from "node:crypto";
import { max, sum } from "d3-array";
import { fileSize } from "@/lib/display";
import { complete } from "@/lib/import/conversations/complete";
import { BadRecordError } from "@/lib/import/errors";
import type { JsonObject } from "@/lib/import/records/json";
import { byStart, metadataOf, type Trace } from "@/lib/import/traces/assemble";
import { replay, type SavedReplay } from "@/lib/import/traces/replay";
import type { Conversation } from "@/lib/transcript/conversation";

/** The newest traces are the likeliest to change, so they stay out of the checkpoint. */
const OPEN_TRACES = 4;
const MAX_REPLAY_BYTES = 200 * 1024 ** 2;
const MAX_NAME = 200;
/** The count of items for a trace whose spans are gone. */
const DELETED = 0;

/** A trace that is part of the conversation. */
export interface Member {
  id: string;
  items: number;
  bytes: number;
  /** Its spans are about to be deleted. */
  isExpiring?: boolean;
}

/** Stands for a conversation's older traces, so that they need be neither read again nor kept. */
export interface Checkpoint {
  replay: SavedReplay;
  metadata: JsonObject;
  /** Each with how many items it had, and when its last span ended. */
  traces: { id: string; items: number; end: number }[];
  /** When the last of them began. */
  start: number;
}

type Part = Member & { trace: Trace };
/** Gives each trace's share of the conversation. */
export type LoadParts = (members: Member[]) => Promise<Part[]>;

/** The conversation as importing all its traces would give it. Throws `BadRecordError` if they give none. */
export async function replayConversation(
  name: string,
  members: Member[],
  earlier: Checkpoint | undefined,
  load: LoadParts,
): Promise<{ conversation: Conversation; checkpoint?: Checkpoint }> {
  const { from, parts } = await whatToReplay(members, earlier, load);
  parts.sort((a, b) => byStart(a.trace, b.trace));
  const surplus = parts.length > 2 * OPEN_TRACES ? parts.length - OPEN_TRACES : 0;
  const closing = parts.slice(0, Math.max(surplus, parts.findLastIndex(({ isExpiring }) => isExpiring) + 1));
  let checkpoint = from;
  const keep = (saved: SavedReplay) => {
    checkpoint = extended(from, closing, saved);
  };
  const spans = parts.map(({ trace }) => trace.spans);
  const draft = replay(spans, { from: from?.replay, pause: { after: closing.length, keep } });
  const conversation = complete({ ...draft, metadata: metadataAfter(from, parts) }, name);
  return { conversation, checkpoint: checkpoint && withoutExpiring(checkpoint, members) };
}

async function whatToReplay(members: Member[], from: Checkpoint | undefined, load: LoadParts) {
  const closed = new Map(from?.traces.map((trace) => [trace.id, trace]));
  const open = members.filter(({ id, items }) => closed.get(id)?.items !== items);
  if (!fits(open)) throw new BadRecordError(`The conversation's unread spans are over ${fileSize(MAX_REPLAY_BYTES)}.`);
  const parts = await load(open);
  if (!from) return { parts };
  const stillHolds = members.length - open.length === closed.size && parts.every((part) => startOf(part) > from.start);
  if (stillHolds) return { from, parts };
  if (fits(members) && from.traces.every(({ items }) => items !== DELETED)) return { parts: await load(members) };
  // It cannot be replayed from its start, so what came late goes at its end.
  const unread = ({ id, trace }: Part) => trace.spans.filter(({ end }) => end > (closed.get(id)?.end ?? -1));
  return { from, parts: parts.map((part) => ({ ...part, trace: { ...part.trace, spans: unread(part) } })) };
}

const fits = (members: Member[]) => sum(members, ({ bytes }) => bytes) <= MAX_REPLAY_BYTES;
const startOf = ({ trace }: Part) => trace.timeline[0]?.start ?? 0;

function metadataAfter(from: Checkpoint | undefined, parts: Part[]): JsonObject {
  return { ...metadataOf(parts.map(({ trace }) => trace)), ...from?.metadata };
}

function extended(from: Checkpoint | undefined, parts: Part[], replay: SavedReplay): Checkpoint {
  const traces = new Map(from?.traces.map((trace) => [trace.id, trace]));
  for (const { id, items, trace } of parts) {
    const before = traces.get(id);
    const end = Math.max(before?.end ?? 0, max(trace.timeline, (span) => span.end) ?? 0);
    traces.set(id, { id, items: before?.items === DELETED ? DELETED : items, end });
  }
  const start = Math.max(from?.start ?? 0, max(parts, startOf) ?? 0);
  return { replay, metadata: metadataAfter(from, parts), traces: [...traces.values()], start };
}

function withoutExpiring(checkpoint: Checkpoint, members: Member[]): Checkpoint {
  const expiring = new Set(members.filter(({ isExpiring }) => isExpiring).map(({ id }) => id));
  if (expiring.size === 0) return checkpoint;
  const traces = checkpoint.traces.map((trace) => (expiring.has(trace.id) ? { ...trace, items: DELETED } : trace));
  return { ...checkpoint, traces };
}

/** A conversation's id, short enough to index. */
export function nameOf(id: string): string {
  if (id.length <= MAX_NAME) return id;
  return `${id.slice(0, MAX_NAME - 17).toWellFormed()}~${createHash("sha256").update(id).digest("hex").slice(0, 16)}`;
}
