import { sum } from "d3-array";
import { isMessage } from "@/lib/transcript/conversation";
import { leftOut } from "../adjustment";
import { chatDraft } from "../drafts/chat-draft";
import type { Draft } from "../drafts/format";
import { readRows } from "../drafts/rows";
import { leafKey, linksOf } from "../messages/branches";
import { findSide, findSpeaker, readMessages } from "../messages/messages";
import { findPrompt } from "../messages/reply";
import { decoded } from "../records/embedded";
import { asName, CONVERSATION_ID, EVENT_TYPE, findField } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject } from "../records/loose-json";
import { isNamedMessage } from "../shape/wrappers";
import { endingOf, openingOf } from "./ends";
import { isKnownMessage, plainMessages, speechesByColumn, speechesByName, takeTurns } from "./items";

const TALK = /messages|msgs|turns|conv|dialog|chat|history|transcript|utterances|exchanges|talk|discussion|debate/i;
const ENCLOSURE =
  /(documents|docs|sources|contexts|citations|passages|chunks|references|attachments|files|embeds|evidence|hits|search_?results)$/i;
const LEAST_PROSE = 20;

/** Where a list lies: its key, and the fields of the objects around it. */
export interface Setting {
  key: string;
  fields: JsonObject;
}

/** A conversation, with the fields around its list that were read as part of it. */
export interface Reading {
  draft: Draft;
  usedKeys: string[];
}

/** Reads a list whose items are messages by their names or their form. */
export function readKnownList(items: unknown[], setting: Setting): Reading[] | undefined {
  const isExpected = TALK.test(setting.key);
  const plain = plainMessages(items, isExpected);
  if (plain) return [readChat(plain, setting, 0)];
  const known = items.filter(isKnownMessage);
  if (!(known.length * 2 > items.length || liesAmongEvents(known, items)) || !(isExpected || takeTurns(known)))
    return undefined;
  const ids = new Set(known.map(conversationIdOf));
  if (ids.size > 1 && ids.size < known.length && !ids.has(undefined)) return asReadings(readRows(items));
  const reading = readChat(known, setting, items.length - known.length);
  if (ids.size === 1) reading.draft.id = [...ids][0];
  const byValues = mayBeMisread(known) ? readRows(known) : [];
  return correctsNames(byValues, known, reading.draft) ? asReadings(byValues) : [reading];
}

/** Reads a chat's messages where each item holds what both sides said, as in `{"user": "…", "bot": "…"}`. */
export function readExchanges(items: unknown[], setting: Setting): Reading[] | undefined {
  if (!TALK.test(setting.key)) return undefined;
  const exchanges = items.map((item) => speechesByName(asObject(item), setting.key));
  return exchanges.includes(undefined) ? undefined : [readChat(exchanges.flat(), setting, 0)];
}

/** In a tracker's log, such as Rasa's, the two sides are kinds of event, and the other kinds outnumber them. */
function liesAmongEvents(known: unknown[], items: unknown[]): boolean {
  const sides = new Set(known.map((item) => findSide(asObject(item))?.value));
  return (
    sides.has("user") && sides.has("assistant") && items.every((item) => findField(asObject(item), EVENT_TYPE, asName))
  );
}

/** Only a field besides the speaker and the text can show another grouping, order or speaker. */
function mayBeMisread(items: unknown[]): boolean {
  const records = items.slice(0, 3).map(asObject);
  const isPlain = records.every((record) => isNamedMessage(record) && linksOf(record).parent === undefined);
  return isPlain && records.some((record) => Object.keys(record).length > 2);
}

function correctsNames([first, ...others]: Draft[], items: unknown[], byNames: Draft): boolean {
  const speaker = first?.fields?.speaker;
  const hasOtherSpeaker = speaker !== undefined && !items.some((item) => findSpeaker(asObject(item))?.key === speaker);
  const has = (draft: Draft | undefined, kind: string) => draft?.adjustments?.some((one) => one.kind === kind) ?? false;
  const isAdjusted = has(first, "doubt") || (has(first, "reordered") && !has(byNames, "reordered"));
  return others.length > 0 || hasOtherSpeaker || isAdjusted;
}

/** Reads a list of unknown items by their values, if they are talk and not a detail of a record that is itself a row. */
export function readUnknownList(items: unknown[], setting: Setting): Reading[] {
  const rows = items.map((item) => (Array.isArray(item) ? { ...item } : item)).filter(isObject);
  if (rows.length === 0) return [];
  const speeches = speechesByColumn(rows, setting.key);
  if (speeches) return [readChat(speeches, setting, 0)];
  const drafts = readRows(rows);
  const spoken = drafts.flatMap(({ turns }) => turns.filter(isMessage));
  const speakers = new Set(spoken.map(({ speaker }) => speaker)).size;
  if (speakers < 2) return [];
  if (TALK.test(setting.key)) return asReadings(drafts);
  const around = sum(Object.values(setting.fields), proseIn);
  const isTalk =
    speakers < spoken.length && sum(spoken, ({ content }) => proseIn(content)) > Math.max(LEAST_PROSE, around);
  return isTalk ? asReadings(drafts) : [];
}

/** What a message cites or carries, such as retrieved passages, can look like talk. */
export function isEnclosure({ key, fields }: Setting): boolean {
  return ENCLOSURE.test(key) && Object.values(fields).some((value) => proseIn(value) > 0);
}

function proseIn(value: unknown): number {
  const isProse = typeof value === "string" && /\s|\P{ASCII}/u.test(value) && decoded(value) === value;
  return isProse ? value.length : 0;
}

function asReadings(drafts: Draft[]): Reading[] {
  return drafts.map((draft) => ({ draft, usedKeys: [] }));
}

function conversationIdOf(item: unknown): string | undefined {
  return findField(asObject(item), CONVERSATION_ID, asName)?.value;
}

function readChat(items: unknown[], { fields }: Setting, others: number): Reading {
  const prompt = findPrompt(fields);
  const opening = openingOf(fields, items);
  const ending = endingOf(fields, items.at(-1));
  const record = { model: fields.model, current_node: fields[leafKey(fields) ?? ""] };
  const draft = chatDraft(record, readMessages([...opening.items, ...items, ...ending.items]), [], prompt?.prompt);
  const unread = leftOut("items that are not messages", others);
  return {
    draft: { ...draft, metadata: {}, adjustments: [...(draft.adjustments ?? []), ...unread] },
    usedKeys: [...opening.keys, ...ending.keys, ...(prompt ? [prompt.key] : [])],
  };
}
