import { TURN_KINDS, type TurnKind } from "@/lib/transcript/conversation";
import { BadRecordError } from "../errors";
import {
  asName,
  CHAT_ROLE,
  EVENT_TYPE,
  findByParts,
  findField,
  listFields,
  PARTS,
  SPEAKER,
  TEXT,
} from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject } from "../records/loose-json";
import { findStamp } from "../records/stamps";
import { plainText } from "./content";
import { followHandoffs } from "./handoffs";
import { toChatRecords } from "./shapes";

/** A record that is one message, with the fields that every format needs picked out. */
export interface Message {
  speaker: string;
  /** The chat role in lower case, such as `assistant`, or else the speaker's name. */
  role: string;
  kind: TurnKind;
  content: unknown;
  /** A stamp. */
  time?: string;
  record: JsonObject;
  usedKeys: (string | undefined)[];
}

const ROLE_KINDS = new Map<string, TurnKind>([
  ["system", "system"],
  ["developer", "system"],
  ["tool", "tool_result"],
  ["function", "tool_result"],
]);

export function findSpeaker(record: JsonObject) {
  return findField(record, SPEAKER, nameIn) ?? findByParts(record, PARTS.speaker, nameIn);
}

function nameIn(sender: unknown): string | undefined {
  if (!isObject(sender)) return asName(sender);
  // Microsoft Graph has a slot for each kind of sender, and fills one.
  const { displayName, id } = asObject(sender.user ?? sender.application);
  return asName(sender.name ?? sender.id ?? sender.role ?? displayName ?? id);
}

const ROLES_BY_KIND = [
  [/^(user|human|request|prompt|question|query|input)([_-]?(message|turn|input))?$/i, "user"],
  [
    /^(assistant|ai|bot|model|gemini|agent|response|completion|answer|reply|output)([_-]?(message|turn))?$/i,
    "assistant",
  ],
  [/^system([_-]?(message|prompt))?$/i, "system"],
] as const;

/** A message that names no speaker may still say which side of the chat it is. */
export function findSide(record: JsonObject) {
  const read = (value: unknown) => ROLES_BY_KIND.find(([kinds]) => kinds.test(asName(value) ?? ""))?.[1];
  return findField(record, EVENT_TYPE, read);
}

/** A field with something in it beats a blank one, which beats a null. */
export function findText(record: JsonObject): { key: string; value: unknown } | undefined {
  return (
    findField(record, TEXT, (value) => (isBlank(value) ? undefined : (value ?? undefined))) ??
    findField(record, TEXT, (value) => value ?? undefined) ??
    findField(record, TEXT, (value) => value) ??
    (findSpeaker(record) && findByParts(record, PARTS.text, (value) => (typeof value === "string" ? value : undefined)))
  );
}

function isBlank(value: unknown): boolean {
  return value === "" || (Array.isArray(value) && value.length === 0);
}

export function callsTools(record: JsonObject): boolean {
  return Boolean(record.tool_calls || record.function_call);
}

/** `subject` names the record in the error for a bad one, such as "Message 3". */
export function toMessage(record: unknown, subject: string): Message {
  if (!isObject(record)) throw new BadRecordError(`${subject} is not an object.`);
  const speaker = findSpeaker(record) ?? findSide(record);
  const text = findText(record);
  if (!speaker || !(text || callsTools(record))) {
    const missing = speaker ? "text" : "speaker";
    throw new BadRecordError(`${subject} has no ${missing}. Its fields: ${listFields(Object.keys(record))}.`);
  }
  const role = (findField(record, CHAT_ROLE, asName)?.value ?? speaker.value).toLowerCase();
  return {
    speaker: speaker.value,
    role,
    kind: TURN_KINDS.find((kind) => kind === record.kind) ?? ROLE_KINDS.get(role) ?? "message",
    content: text?.value,
    time: findStamp(record),
    record,
    usedKeys: [speaker.key, text?.key],
  };
}

/** Reads a list of messages in any provider's shape. Throws `BadRecordError` for an item that is not a message. */
export function readMessages(values: unknown[]): Message[] {
  return inSequence(values.flatMap((value, index) => toMessages(value, `Message ${index + 1}`)));
}

export function toMessages(value: unknown, subject: string): Message[] {
  return toChatRecords(value).map((record) => {
    const message = toMessage(record, subject);
    // A provider's shape may keep the time outside the message.
    if (record !== value) message.time ??= findStamp(value);
    return message;
  });
}

/** Settles what only the order of messages can: streamed chunks, and who speaks after a handoff. */
export function inSequence(messages: Message[]): Message[] {
  const joined: Message[] = [];
  let standing: unknown;
  for (const message of messages) {
    const last = joined.at(-1);
    // Standing instructions are sent again with each request.
    if (message.record.is_standing && message.content === standing) continue;
    if (message.record.is_standing) standing = message.content;
    if (message.record.repeats_results && last?.kind === "tool_result") continue;
    if (last && continues(message, last)) joined[joined.length - 1] = join(last, message);
    else joined.push(message);
  }
  return followHandoffs(joined);
}

function continues({ record, speaker }: Message, last: Message): boolean {
  return Boolean(record.is_chunk && last.record.is_chunk) && record.id === last.record.id && speaker === last.speaker;
}

function join(first: Message, next: Message): Message {
  const calls = [first.record.tool_calls, next.record.tool_calls].flat().filter((call) => isObject(call) && call.name);
  const text = ({ content }: Message) => (Array.isArray(content) && content.length === 0 ? "" : plainText(content));
  return { ...first, content: text(first) + text(next), record: { ...first.record, tool_calls: calls } };
}
