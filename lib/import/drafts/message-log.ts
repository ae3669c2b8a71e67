import type { Agent } from "@/lib/transcript/conversation";
import { DayOrders, readTime } from "@/lib/transcript/time";
import type { Adjustment } from "../adjustment";
import { orProblem, problem } from "../errors";
import { describeAgent, toChat } from "../messages/chat";
import { callsTools, findSpeaker, findText, inSequence, type Message, toMessages } from "../messages/messages";
import { isProviderMessage } from "../messages/shapes";
import {
  asName,
  asRound,
  EPISODE,
  EVENT_TYPE,
  findConversationId,
  findField,
  metadataOf,
  TEXT,
} from "../records/fields";
import { HeldRecords } from "../records/held";
import { isObject, type JsonObject } from "../records/json";
import type { Place } from "../records/record-splitter";
import type { SourceRecord } from "../records/records";
import type { Draft, Finding, FormatReader } from "./format";

/** The messages of one record. `record` and `speaker` are those of the first. */
export interface Row {
  record: JsonObject;
  speaker: string;
  messages: Message[];
}

interface Line extends Place, Row {
  id: string | undefined;
}

/** Sees all the rows of a file, and then gives the messages of each conversation from its own. */
export type Settle = (all: Row[]) => (rows: Row[]) => { messages: Message[]; adjustments: Adjustment[] };

const asWritten: Settle = () => (rows) => ({ messages: rows.flatMap(({ messages }) => messages), adjustments: [] });

/** Fields that belong to a turn, even in a conversation where they never change. */
const TURN_KEYS = ["id", "role", "round", "to", "kind", "type", "labels", "unsure", "timestamp", "is_chunk"];

/** A bid, a vote or a setting: a line that says what it is, and in which nobody speaks. */
export function isEvent(record: JsonObject): boolean {
  const type = findField(record, EVENT_TYPE, asName)?.value;
  if (type === undefined || isProviderMessage(record)) return false;
  const isSpeech = /message|chat|speech|speak|utterance/i.test(type);
  const text = isSpeech
    ? findText(record)
    : findField(record, TEXT, (value) => (value === "" ? undefined : (value ?? undefined)));
  const hasWords = text?.value != null || callsTools(record);
  // A line that calls itself a message and names no speaker is a bad line, to be listed.
  return !(hasWords && (findSpeaker(record) || /^(chat_)?message$/i.test(type)));
}

/** Groups records that are each one message, by their conversation id or else by the list that held them. */
export class MessageLog implements FormatReader {
  private readonly lines: Line[] = [];
  private readonly eventLines: number[] = [];
  private readonly rosters = new Map<string | undefined, Agent[]>();
  private readonly held = new HeldRecords();

  constructor(
    private readonly arrange: (messages: Message[]) => Message[] = (messages) => messages,
    private readonly settle: Settle = asWritten,
  ) {}

  /** `parts` are the messages of a record that holds more than one. */
  *add({ value, line, position, array, characters }: SourceRecord, parts?: JsonObject[]): Generator<Finding> {
    const record = value as JsonObject;
    const id = findConversationId(record);
    if (!parts && isEvent(record)) {
      const roster = rosterOf(record);
      if (roster.length > 0 || this.lines.length === 0) this.held.add(roster.length > 0 ? characters : 0);
      if (roster.length > 0) this.rosters.set(id?.value, roster);
      if (this.lines.length === 0) this.eventLines.push(line);
      return;
    }
    const messages = orProblem(line, () => (parts ?? [record]).flatMap((part) => toMessages(part, "The message")));
    if (!Array.isArray(messages)) return yield messages;
    this.held.add(characters);
    for (const message of messages) message.usedKeys.push(id?.key);
    const [first] = messages;
    if (!first) return;
    this.lines.push({ line, position, array, id: id?.value, record: first.record, speaker: first.speaker, messages });
  }

  *finish(): Generator<Finding> {
    if (this.lines.length === 0) {
      for (const line of this.eventLines) yield problem(line, "The record holds no conversation and no message.");
    }
    useRepeatedIds(this.lines);
    splitByEpisode(this.lines);
    const hasIds = this.lines.some(({ id }) => id !== undefined);
    const groups = new Map<string | undefined, [Line, ...Line[]]>();
    for (const line of this.lines) {
      const key = hasIds ? line.id : line.array;
      if (hasIds && key === undefined) yield problem(line.line, "The message has no conversation id, as others do.");
      else if (!groups.get(key)?.push(line)) groups.set(key, [line]);
    }
    settleDayOrder(this.lines.flatMap(({ messages }) => messages));
    const settle = this.settle(this.lines);
    for (const lines of groups.values()) {
      const [{ id, line, position }] = lines;
      const roster = this.rosters.get(id) ?? this.rosters.get(undefined) ?? [];
      const { messages, adjustments } = settle(lines);
      const draft = toDraft(id, this.arrange(inSequence(messages)), roster);
      yield { type: "draft", draft: { ...draft, adjustments }, line, position };
    }
  }
}

/** One date anywhere in the file can show which way round all of them are. */
function settleDayOrder(messages: Message[]): void {
  const orders = new DayOrders();
  for (const { time } of messages) orders.add(time);
  if (orders.proven)
    for (const message of messages) message.time = readTime(message.time, orders.proven) ?? message.time;
}

/** A plain `id` is usually the message's own. Where most of them repeat, it is the conversation's. */
function useRepeatedIds(lines: Line[]): void {
  if (lines.some(({ id }) => id !== undefined)) return;
  const ids = lines.map(({ record }) => (isOwnId(record) ? undefined : asName(record.id)));
  if (ids.includes(undefined) || new Set(ids).size > (ids.length * 2) / 3) return;
  for (const [index, line] of lines.entries()) line.id = ids[index];
}

/** Where a number such as `episode` or `trial` changes under one id, or under none, each is a conversation. */
function splitByEpisode(lines: Line[]): void {
  const episodes = lines.map(({ record }) => findField(record, EPISODE, asRound)?.value);
  if (episodes.includes(undefined)) return;
  const ids = lines.map(({ id }, place) => (id === undefined ? `${episodes[place]}` : `${id}/${episodes[place]}`));
  if (new Set(ids).size === new Set(lines.map(({ id }) => id)).size) return;
  for (const [place, line] of lines.entries()) line.id = ids[place];
}

/** Chunks share their message's id, and some SDKs give every message the same stand-in. */
function isOwnId(record: JsonObject): boolean {
  return record.is_chunk === true || record.id === "__fake_id__";
}

/** Agents as a configuration line lists them, in a list or by name. */
function rosterOf(event: JsonObject): Agent[] {
  const agents = event.agents ?? (isObject(event.data) ? event.data.agents : undefined);
  if (typeof agents !== "object" || agents === null) return [];
  return Object.entries(agents).flatMap(([key, agent]) => {
    if (!isObject(agent)) return [];
    const name = Array.isArray(agents) ? asName(agent.name ?? agent.id) : key;
    const instructions = asName(agent.instructions);
    return name ? [{ ...describeAgent(name, agent), ...(instructions && { instructions }) }] : [];
  });
}

function toDraft(id: string | undefined, messages: Message[], roster: Agent[]): Draft {
  const { agents, turns } = toChat(messages);
  return { id, metadata: sharedFields(messages), agents: [...roster, ...agents], turns };
}

/** A field with one value on every message, such as a variant, describes the conversation. */
function sharedFields(messages: Message[]): JsonObject {
  const [first = {}, ...others] = messages.map(({ record, usedKeys }) =>
    metadataOf(record, [...usedKeys, ...TURN_KEYS]),
  );
  const isShared = ([key, value]: [string, unknown]) =>
    typeof value !== "object" && value !== undefined && value !== "" && others.every((other) => other[key] === value);
  return Object.fromEntries(Object.entries(first).filter(isShared));
}
