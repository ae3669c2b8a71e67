import { storable } from "@/lib/storable";
import { isObject, type JsonObject } from "./json";

/** A field's possible names, best first. Case and separators are ignored: `gameId` and `Game ID` are `gameid`. */
export type FieldNames = Map<string, number>;

export function named(...groups: (string | string[])[]): FieldNames {
  return new Map(groups.flat().map((name, rank) => [name, rank]));
}

function combine(stems: string, endings: string[]): string[] {
  return stems.split(" ").flatMap((stem) => endings.map((ending) => stem + ending));
}

export const CONVERSATION_ID = named(
  combine("conversation conv convo dialogue dialog chat thread session transcript", ["id", ""]),
  combine("game episode debate negotiation match simulation run trace trial sample task", ["id"]),
  ["game", "episode", "run"],
);
/** Numbers a conversation, perhaps within a larger run. */
export const EPISODE = named(
  combine("episode trial game negotiation debate match simulation repeat", ["", "number", "no", "num", "index"]),
);
export const SPEAKER = named(
  combine("speaker sender from author", ["name", "", "id"]),
  ["agentname", "agent", "name"],
  combine("player participant actor character", ["name", "", "id"]),
  ["agentid", "fromagent"],
  combine("speaker sender agent", ["role"]),
  ["role", "username", "user", "userid"],
);
export const TEXT = named(
  ["content", "text", "message", "utterance", "msg", "body"],
  combine("message", ["text", "content"]),
  ["argument", "response", "reply"],
);
export const ADDRESSEE = named(
  combine("to recipient receiver addressee target", ["", "s", "name", "id", "agent", "role"]),
);
export const ROUND = named(combine("round", ["", "number", "num", "index", "id"]));
export const MODEL = named(combine("model", ["", "name", "id"]));
export const ROLE = named(combine("speaker sender agent", ["role"]), "role");
export const PROMPT = named(["systemprompt", "systemmessage", "agentprompt"]);
export const CHAT_ROLE = named("role");
export const EVENT_TYPE = named(["type", "event", "eventtype", "kind", "action"]);

const MOST_REMEMBERED_KEYS = 5000;
const LONGEST_NAME = 60;
const plainKeys = new Map<string, string>();

/** Every row has the same few keys, and each is looked up many times. */
function plainKey(key: string): string {
  if (key.length > LONGEST_NAME) return key;
  let plain = plainKeys.get(key);
  if (plain === undefined) {
    if (plainKeys.size >= MOST_REMEMBERED_KEYS) plainKeys.clear();
    plain = key.toLowerCase().replace(/[\s_.#-]/g, "");
    plainKeys.set(key, plain);
  }
  return plain;
}

/** The best-named field of the record whose value `read` accepts. */
export function findField<T>(
  record: JsonObject,
  names: FieldNames,
  read: (value: unknown) => T | undefined,
): { key: string; value: T } | undefined {
  let best: { key: string; value: T; rank: number } | undefined;
  for (const key of Object.keys(record)) {
    const rank = names.get(plainKey(key));
    if (rank === undefined || (best && best.rank <= rank)) continue;
    const value = read(record[key]);
    if (value !== undefined) best = { key, value, rank };
  }
  return best;
}

/** `userProfile.Real name` is `user_profile_real_name`. */
export function snakeCase(path: string): string {
  return path
    .slice(-2 * LONGEST_NAME)
    .trim()
    .replace(/([a-z])(?=[A-Z])/g, "$1_")
    .replace(/[\s.#-]+/g, "_")
    .toLowerCase();
}

/** Tested against a field's name in snake case, for the home-made names that no list foresees. */
export const PARTS = {
  conversationId:
    /(^|_)(conversation|conv|convo|dialog(ue)?|chat|thread|session|game|episode|debate|meeting|call(?=_(no|number))|room|case|ticket)_(id|uuid|key|no|num|number|idx|index)$/,
  speaker:
    /^(?!(to|target|next|previous|prev|receiver|recipient|num|n|is|other)_)(\w+_)?(speaker|sender|author|agent|player|participant|character|debater|persona|bot|who)(_(name|id|label|key|tag))?$/,
  text: /^(?!(system|error|prompt|reasoning|num|n|is|has)_)(\w+_)?(content|text|message|msg|utterance|speech|statement|said|dialogue|response|reply)(_(text|body|content|raw))?$/,
};

export function findByParts<T>(
  record: JsonObject,
  pattern: RegExp,
  read: (value: unknown) => T | undefined,
): { key: string; value: T } | undefined {
  for (const key of Object.keys(record)) {
    if (key.length > LONGEST_NAME) continue;
    const value = pattern.test(snakeCase(key)) ? read(record[key]) : undefined;
    if (value !== undefined) return { key, value };
  }
  return undefined;
}

export function findConversationId(record: JsonObject) {
  return findField(record, CONVERSATION_ID, asName) ?? findByParts(record, PARTS.conversationId, asName);
}

/** Names and ids are often numbers. An empty one counts as missing. */
export function asName(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function asNames(value: unknown): string[] | undefined {
  const names = [value].flat().flatMap((item) => asName(item) ?? []);
  return names.length > 0 ? names : undefined;
}

export function asRound(value: unknown): number | undefined {
  const round = typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value;
  return typeof round === "number" && round === (round | 0) ? round : undefined;
}

export function omit(record: JsonObject, keys: (string | undefined)[]): JsonObject {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}

/** A record's `metadata`, together with the fields that its format did not use. */
export function metadataOf(record: JsonObject, usedKeys: (string | undefined)[]): JsonObject {
  if (!isObject(record.metadata) && record.metadata != null) return omit(record, usedKeys);
  return { ...omit(record, [...usedKeys, "metadata"]), ...record.metadata };
}

export const LISTED_FIELDS = 12;

/** Field names for a message to the user, kept short whatever the file holds. */
export function listFields(keys: string[]): string {
  const listed = keys.slice(0, LISTED_FIELDS).map((key) => storable(key.slice(0, 40)));
  return [...listed, ...(keys.length > LISTED_FIELDS ? ["…"] : [])].join(", ") || "none";
}
