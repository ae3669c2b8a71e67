import type { Draft, Finding, Format, FormatReader } from "../drafts/format";
import { isEvent } from "../drafts/message-log";
import { extendsHistory, RequestSeries } from "../drafts/request-log";
import { orProblem, type Problem } from "../errors";
import { findSpeaker, findText } from "../messages/messages";
import { isProviderMessage } from "../messages/shapes";
import { isKnownMessage, isPair, isTableOfChats } from "../nested/items";
import { findConversations } from "../nested/search";
import { mayHoldMore } from "../records/embedded";
import { HeldRecords } from "../records/held";
import { isObject, type JsonObject } from "../records/json";
import type { SourceRecord } from "../records/records";
import { camel } from "./camel";
import { hasNativeTurns, native } from "./native";
import { shareGpt } from "./sharegpt";
import { sotopia } from "./sotopia";
import { tauBench } from "./tau-bench";
import { transcript } from "./transcript";
import { whoAndWhen } from "./who-and-when";

type Drafted = Extract<Finding, { type: "draft" }>;

/** The formats with a conversation a record, which a wrapper may hold. */
const WRAPPED = [native, camel, sotopia, tauBench, whoAndWhen, shareGpt, transcript];
const WHOLE_TALK = /^(log|chat|dialog(ue)?|transcript|utterances|(chat_?)?messages)$/i;
const API_CALL = /^((request|response)(_?(body|json|payload|data))?|contents)$/i;
const LIST_KEYS = ["turns", "messages", "chat_history", "conversation", "conversations"];

export const nested: Format = {
  name: "Nested messages",
  recognises: (value) => isPair(value) || (mayHoldList(value) && holdsTalk(value)),
  open: () => new NestedReader(),
};

/** Leaves a record to the search when the format knows its list by name but none of its items, and the search does. */
export function unlessForeign(format: Format): Format {
  return {
    ...format,
    recognises: (value) => format.recognises(value) && !(isForeign(format, value) && nested.recognises(value)),
  };
}

function isForeign(format: Format, value: unknown): boolean {
  if (!isObject(value)) return Array.isArray(value) && !value.some(isKnownMessage);
  if (format === native) return !hasNativeTurns(value);
  if (isObject(value.chat_messages)) return true;
  const list = LIST_KEYS.map((key) => value[key]).find(Array.isArray);
  if (list === undefined) return false;
  return !list.some(isKnownMessage) || list.some(isBareEvent) || isTableOfChats(value, list);
}

function isBareEvent(item: unknown): boolean {
  return isObject(item) && !("role" in item) && isEvent(item) && !isKnownMessage(item);
}

/** A message that carries its own history is one line of a log. */
function mayHoldList(value: unknown): value is object {
  if (!isObject(value)) return Array.isArray(value);
  if (!Object.values(value).some(mayHoldMore) || isProviderMessage(value)) return false;
  const text = findText(value);
  const speaker = findSpeaker(value);
  if (!text || !speaker) return true;
  if ("role" in value) return false;
  if ("title" in value && Array.isArray(value.comments)) return true;
  // A `name` may be the conversation's title, and the text its summary.
  if (speaker.key === "name" && Object.keys(value).some((key) => WHOLE_TALK.test(key))) return true;
  return mayHoldMore(text.value) && holdsTalk({ [text.key]: text.value });
}

const searches = new WeakMap<object, Draft[] | Problem>();

/** Recognising a record takes the whole search, so its result is kept for the reader. */
function searched(value: object): Draft[] | Problem {
  const result = searches.get(value) ?? orProblem(0, () => findConversations(value, readKnown));
  searches.set(value, result);
  return result;
}

function findIn(value: object): Draft[] {
  const result = searched(value);
  return Array.isArray(result) ? result : [];
}

function holdsTalk(value: object): boolean {
  return findIn(value).length > 0;
}

function readKnown(value: JsonObject): Draft | undefined {
  const format = WRAPPED.find(({ recognises }) => recognises(value));
  const [found] = format?.open().add({ type: "record", value, line: 0, position: "", characters: 0 }) ?? [];
  return found?.type === "draft" ? found.draft : undefined;
}

function findings({ value, line, position }: SourceRecord): Drafted[] {
  const drafts = findIn(value as object);
  return drafts.map((draft, place) => {
    return { type: "draft", draft, line, position: drafts.length > 1 ? `${position}/${place + 1}` : position };
  });
}

class NestedReader implements FormatReader {
  private readonly held = new HeldRecords();
  private readonly pairs = new Map<string | undefined, SourceRecord & { value: unknown[] }>();
  private readonly inEvents: Drafted[] = [];
  private readonly requests = new RequestSeries();
  private hasPlainRecords = false;

  *add(record: SourceRecord): Generator<Finding> {
    const { value, array, characters } = record;
    if (isPair(value)) {
      this.held.add(characters);
      if (!this.pairs.get(array)?.value.push(value)) this.pairs.set(array, { ...record, value: [value] });
      return;
    }
    for (const found of findings(record)) {
      if (isObject(value) && isEvent(value)) this.holdEvent(found, characters);
      else yield* this.pass(found, record);
    }
  }

  private pass(found: Drafted, { value, characters }: SourceRecord): Iterable<Finding> {
    this.hasPlainRecords = true;
    const isRequest = isObject(value) && Object.keys(value).some((key) => API_CALL.test(key));
    return isRequest ? this.requests.add(found, characters) : [...this.requests.release(), found];
  }

  private holdEvent(found: Drafted, characters: number): void {
    const last = this.inEvents.at(-1);
    if (last?.line !== found.line) this.held.add(characters);
    if (last && last.draft.id === found.draft.id && extendsHistory(last.draft, found.draft)) this.inEvents.pop();
    this.inEvents.push(found);
  }

  *finish(): Generator<Finding> {
    yield* this.requests.release();
    for (const record of this.pairs.values()) yield* findings({ ...record, value: { messages: record.value } });
    if (this.hasPlainRecords) yield* this.inEvents;
  }

  /** In a log of messages, an event that holds a list is a copy of them, such as a prompt or a final summary. */
  ifNothingElse(): Finding[] {
    return this.inEvents;
  }
}
