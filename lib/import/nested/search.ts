import type { Draft } from "../drafts/format";
import { decoded, mayHoldMore } from "../records/embedded";
import { asName, CONVERSATION_ID, findField, metadataOf, omit } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { withColumnsAsRows } from "./columns";
import { withPost } from "./ends";
import { speechesByName } from "./items";
import { isEnclosure, readExchanges, readKnownList, readUnknownList, type Setting } from "./list";
import { type Found, relate, withoutAsides } from "./siblings";
import { mapItems, treeItems, unwrapped } from "./tree";

const DEEPEST = 12;
const MOST_NEARBY_FIELDS = 100;
/** What a request tells the model about its tools is never talk, and is not kept. */
const TOOL_KEYS = ["tools", "functions", "toolConfig", "tool_calls"];
/** A wrapper's larger fields would be copied into each of its conversations. */
const LARGEST_SHARED_FIELD = 2000;

/** Reads an object that a known format recognises. */
export type ReadKnown = (value: JsonObject) => Draft | undefined;

/** The conversations that lie anywhere inside a record, with the fields around them as their metadata. */
export function findConversations(record: unknown, readKnown: ReadKnown): Draft[] {
  function search(raw: unknown, setting: Setting, depth: number): Found[] {
    const value = decoded(raw);
    if (depth > DEEPEST || typeof value !== "object" || value === null || isEnclosure(setting)) return [];
    if (Array.isArray(value)) return searchList(value, setting, depth);
    const object = value as JsonObject;
    const known = depth > 0 ? readKnown(object) : undefined;
    if (known) return [{ draft: known, path: [], usedKeys: [] }];
    const table = withColumnsAsRows(object);
    if (table) return searchObject(table, setting, depth);
    const items = treeItems(object) ?? mapItems(object) ?? speechesByName(object, setting.key);
    const readings = items && readKnownList(unwrapped(items), setting);
    return readings?.map((reading) => ({ ...reading, path: [] })) ?? searchObject(object, setting, depth);
  }

  function searchList(list: unknown[], setting: Setting, depth: number): Found[] {
    const items = withPost(unwrapped(list.map(decoded)), setting.key, setting.fields);
    if (items.length === 0) return [];
    const known = readKnownList(items, setting) ?? readExchanges(items, setting);
    if (known) return known.map((reading) => ({ ...reading, path: [] }));
    const inner = { key: setting.key, fields: {} };
    const finds = items.flatMap((item, place) => under(place, search(item, inner, depth + 1)));
    if (finds.length > 0) return relate(finds, setting.key);
    return readUnknownList(items, setting).map((reading) => ({ ...reading, path: [] }));
  }

  function searchObject(object: JsonObject, setting: Setting, depth: number): Found[] {
    const keys = Object.keys(object).filter((key) => !TOOL_KEYS.includes(key));
    const fields = nearby(object, setting.fields);
    const within = (key: string) => under(key, search(object[key], { key, fields: omit(fields, [key]) }, depth + 1));
    const all = withoutAsides(keys.filter((key) => mayHoldMore(object[key])).flatMap(within));
    if (all.length === 0) return [];
    const read = new Set(all.flatMap(({ usedKeys }) => usedKeys));
    const finds = relate(
      all.filter(({ path }) => !read.has(String(path[0]))),
      setting.key,
    );
    const holders = new Set(all.map(({ path }) => path[0]));
    const rest = Object.fromEntries(
      keys.filter((key) => !holders.has(key) && !read.has(key)).map((key) => [key, object[key]]),
    );
    return describe(finds, rest);
  }

  return search(record, { key: "", fields: {} }, 0).map(({ draft }) => draft);
}

/** The fields that may hold a list's prompt or reply. A large object is a map of conversations, and has none. */
function nearby(object: JsonObject, outer: JsonObject): JsonObject {
  return Object.keys(object).length > MOST_NEARBY_FIELDS ? {} : { ...outer, ...object };
}

function under(place: string | number, finds: Found[]): Found[] {
  return finds.map((found) => ({ ...found, path: [place, ...found.path] }));
}

/** Gives what was found in an object that object's id and its other fields. */
function describe(finds: Found[], rest: JsonObject): Found[] {
  const id = asName(rest.id) ?? findField(rest, CONVERSATION_ID, asName)?.value ?? asName(rest.uuid);
  const fields = Object.entries(metadataOf(rest, ["id"]));
  const isAlone = finds.length === 1;
  const shared = Object.fromEntries(fields.filter(([, value]) => isAlone || isSmall(value)));
  const areKeyed = new Set(finds.map(({ path }) => path[0])).size === finds.length;
  return finds.map((found, place) => {
    const { draft, path } = found;
    const name = areKeyed && !isAlone ? String(path[0]) : undefined;
    const within = id === undefined ? name : `${id}/${name ?? place + 1}`;
    const metadata = { ...shared, ...draft.metadata };
    return { ...found, draft: { ...draft, id: draft.id ?? (isAlone ? id : within), metadata } };
  });
}

function isSmall(value: unknown): boolean {
  return (!isObject(value) && !Array.isArray(value)) || JSON.stringify(value).length <= LARGEST_SHARED_FIELD;
}
