import { mode, rollup } from "d3-array";
import { callsTools, findSpeaker, findText } from "../messages/messages";
import { isProviderMessage } from "../messages/shapes";
import { decoded } from "../records/embedded";
import { asName, EVENT_TYPE, findField, omit } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { wordsOf } from "./columns";

/** How many rows apart a message and its copy may lie. */
const REACH = 3;

export function isNamedMessage(record: JsonObject): boolean {
  if (isProviderMessage(record)) return true;
  return findSpeaker(record) !== undefined && (findText(record) !== undefined || callsTools(record));
}

function holdsMessage(value: unknown): boolean {
  return isObject(value) && isNamedMessage(value);
}

/** The key under which rows hold their message, as a `payload` does, if they are not messages themselves. */
export function findWrapper(rows: JsonObject[]): string | undefined {
  const bare = rows.filter((row) => !isNamedMessage(row));
  const keys = bare.flatMap((row) =>
    Object.entries(row).flatMap(([key, value]) => (holdsMessage(decoded(value)) ? [key] : [])),
  );
  return keys.length > rows.length - bare.length ? String(mode(keys as never[])) : undefined;
}

/** The message with the fields of its wrapper, such as a time or a session, beside its own. */
export function unwrap(row: JsonObject, wrapper: string): JsonObject {
  const inner = decoded(row[wrapper]);
  if (!isObject(inner)) return row;
  const type = findField(row, EVENT_TYPE, asName);
  return { ...omit(row, [wrapper, isNamedMessage(inner) ? type?.key : undefined]), ...inner };
}

/**
 * The places of the rows that only repeat a message near them. It takes a whole type of row that does so, since an
 * agent that repeats itself is just what must be kept.
 */
export function findCopies(rows: JsonObject[], unwrapped: JsonObject[]): Set<number> {
  const types = rows.map((row) => findField(row, EVENT_TYPE, asName)?.value);
  if (new Set(types).size < 2) return new Set();
  const texts = unwrapped.map((row) => wordsOf(findText(row)?.value));
  const speakers = unwrapped.map((row) => findSpeaker(row)?.value);
  const isCopy = (place: number, copies: Set<number>) => {
    for (let near = Math.max(0, place - REACH); near <= place + REACH; near++) {
      const isSame = texts[near] === texts[place] && speakers[near] === speakers[place];
      if (isSame && types[near] !== types[place] && !copies.has(near)) return true;
    }
    return false;
  };
  const spoken = [...texts.keys()].filter((place) => texts[place] && speakers[place]);
  const byType = rollup(
    spoken,
    (places) => places,
    (place) => types[place],
  );
  const copies = new Set<number>();
  for (const places of [...byType.values()].reverse()) {
    if (places.length > 1 && places.every((place) => isCopy(place, copies)))
      for (const place of places) copies.add(place);
  }
  return copies;
}
