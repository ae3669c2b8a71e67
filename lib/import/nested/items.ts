import { callsTools, findSide, findSpeaker, findText } from "../messages/messages";
import { isProviderMessage, toChatRecords } from "../messages/shapes";
import { asName, asRound, findConversationId, findField, ROUND, snakeCase } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject } from "../records/loose-json";
import { findStamp, stamped } from "../records/stamps";
import { HINTS } from "../shape/hints";

const SAMPLE = 30;
const NAME = /^[\p{L}\d_][\p{L}\p{M}\d_.#()'-]{0,30}( [\p{L}\p{M}\d_.#()'-]{1,30}){0,3}$/u;
const NAMED_LINE = /^\s*\[?([^:\n\]]{1,60})\]?: (.*)$/s;
const SPEECHES = /^(responses|statements|speeches|utterances|messages|round[_ ]?\d+)$/i;
const CHAT_SIDE = /^(user|human|assistant|ai|model|gpt|bot|chatbot)$/i;
/** These name a file, a product or a chapter as often as a speaker. */
const WEAK_SPEAKER = /^(name|user(_?(id|name))?|author)$/i;

/** Whether the item is a message by the names of its fields. */
export function isKnownMessage(item: unknown): boolean {
  if (!isObject(item)) return false;
  if (typeof item.role === "string" && item.role !== "" && "content" in item) return true;
  return isProviderMessage(item) || toChatRecords(item).every((record) => isObject(record) && isSpeech(record));
}

function isSpeech(record: JsonObject): boolean {
  const speaker = findSpeaker(record) ?? findSide(record);
  // In an exchange, `user` holds the question.
  if (!speaker || (/^user$/i.test(speaker.key) && /\s.*[.?!]$|(\s\S+){4}/.test(speaker.value.slice(-200))))
    return false;
  return Boolean(findText(record) || callsTools(record));
}

/** Whether the list may be a database's table of messages, in which each names its conversation. */
export function isTableOfChats(record: JsonObject, list: unknown[]): boolean {
  const groups = (key: string) => {
    const ids = new Set(list.map((item) => asName(asObject(item)[key])));
    return ids.size > 1 && ids.size < list.length && !ids.has(undefined);
  };
  const keys = Object.keys(asObject(list[0])).filter((key) => key !== "role" && key !== "content");
  const isGrouped = keys.some((key) => HINTS.conversation.test(snakeCase(key)) && groups(key));
  return isGrouped && !("id" in record) && !findConversationId(record);
}

/** What each speaker said in a round, from a map by their names. */
export function speechesByName(map: JsonObject, key: string): JsonObject[] | undefined {
  const entries = Object.entries(map);
  const isSpeeches =
    SPEECHES.test(key) &&
    entries.length > 1 &&
    entries.every(([name, text]) => NAME.test(name) && typeof text === "string" && text.includes(" "));
  return isSpeeches && !findText(map) ? entries.map(([speaker, content]) => ({ speaker, content })) : undefined;
}

/** The messages of rounds in which each speaker has a field, as in `{"round": 1, "buyer": "…", "seller": "…"}`. */
export function speechesByColumn(rounds: JsonObject[], key: string): JsonObject[] | undefined {
  const [first = {}] = rounds;
  if (!(/^(rounds|turns)$/i.test(key) || findField(first, ROUND, asRound)) || findSpeaker(first)) return undefined;
  const isProse = (text: unknown) => typeof text === "string" && /\p{L} \p{L}/u.test(text);
  const isName = (name: string) => ![HINTS.text, HINTS.aside, HINTS.stage, HINTS.trait].some((hint) => hint.test(name));
  const names = Object.keys(first).filter((name) => isProse(first[name]));
  const isExchange = names.some((name) => HINTS.question.test(name));
  const repeats = (name: string) => new Set(rounds.map((round) => round[name])).size < rounds.length * 0.75;
  if (names.length < 2 || isExchange || !names.every(isName) || names.some(repeats)) return undefined;
  return rounds.flatMap((row) => {
    const round = findField(row, ROUND, asRound)?.value;
    return names
      .filter((name) => row[name])
      .map((speaker) => stamped({ speaker, content: row[speaker], round }, findStamp(row)));
  });
}

/** `Name: text` or `{"Name": "text"}` as a pair. */
function asPair(item: unknown): unknown {
  if (typeof item === "string") return NAMED_LINE.exec(item)?.slice(1);
  return isObject(item) && Object.keys(item).length === 1 ? Object.entries(item)[0] : item;
}

/** Whether known messages behave like talk: they have chat roles or speakers, or the same names come back. */
export function takeTurns(items: unknown[]): boolean {
  const records = items.slice(0, SAMPLE).flatMap(toChatRecords).filter(isObject);
  if (records.some(({ role }) => typeof role === "string" && CHAT_SIDE.test(role))) return true;
  const speakers = records.flatMap((record) => findSpeaker(record) ?? findSide(record) ?? []);
  const names = speakers.map(({ value }) => value);
  return recur(names) || (new Set(names).size > 1 && speakers.some(({ key }) => !WEAK_SPEAKER.test(key)));
}

function recur(names: string[]): boolean {
  const distinct = new Set(names).size;
  return (distinct > 1 && distinct < names.length) || names.some((name) => CHAT_SIDE.test(name));
}

/**
 * The messages of a list of `[speaker, text]` pairs, `Name: text` strings or `[question, answer]` pairs.
 * `isExpected` says that the list's name promises talk, so its values need not prove it.
 */
export function plainMessages(items: unknown[], isExpected: boolean): JsonObject[] | undefined {
  const pairs = items.map(asPair);
  if (!pairs.every(isPair)) return undefined;
  const names = pairs.map(([name]) => String(name ?? ""));
  const areNames = names.every((name) => NAME.test(name) && !name.endsWith("."));
  const areShort = names.every((name) => name.split(" ").length <= 2);
  const hasProse = pairs.some(([, text]) => text?.includes(" "));
  if (areNames && (recur(names) ? isExpected || hasProse : isExpected && areShort && new Set(names).size > 1)) {
    return pairs.map(([, content], place) => ({ ...speakerField(names[place] ?? ""), content }));
  }
  if (!isExpected || !items.every(Array.isArray)) return undefined;
  return pairs
    .flatMap(([question, answer]) => [
      { role: "user", content: question },
      { role: "assistant", content: answer },
    ])
    .filter(({ content }) => content != null);
}

function speakerField(name: string): JsonObject {
  return CHAT_SIDE.test(name) || /^(system|tool)$/i.test(name) ? { role: name } : { speaker: name };
}

export function isPair(item: unknown): item is [string | number | null, string | null] {
  if (!Array.isArray(item) || item.length !== 2) return false;
  const [first, second] = item;
  return (first === null || typeof first !== "object") && (second === null || typeof second === "string");
}
