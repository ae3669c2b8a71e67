import { decoded } from "../records/embedded";
import { omit } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";

const DEEPEST_FIELD = 4;
const MOST_FIELDS = 200;

export interface FoundList {
  items: unknown[];
  /** From the outermost in, without the field that leads to the list. */
  around: JsonObject[];
}

/** A dot leads into an object, even one written as a string of JSON, unless a key holds the dot itself. */
export function valueAt(record: unknown, path: string): unknown {
  if (!isObject(record)) return undefined;
  if (Object.hasOwn(record, path)) return record[path];
  for (let dot = path.indexOf("."); dot !== -1; dot = path.indexOf(".", dot + 1)) {
    const key = path.slice(0, dot);
    const value = Object.hasOwn(record, key) ? valueAt(decoded(record[key]), path.slice(dot + 1)) : undefined;
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The lists at a path, each with the objects around it. A list on the way is searched item by item. */
export function listsAt(raw: unknown, path: string, around: JsonObject[] = []): FoundList[] {
  const value = decoded(raw);
  if (Array.isArray(value)) {
    const holdsLists = value.length > 0 && value.every((item) => Array.isArray(item) && item.some(isObject));
    return path === "" && !holdsLists
      ? [{ items: value, around }]
      : value.flatMap((item) => listsAt(item, path, around));
  }
  if (!isObject(value)) return [];
  if (path === "") return [{ items: Object.values(value), around }];
  const key = Object.keys(value).find((name) => path === name || path.startsWith(`${name}.`));
  return key === undefined ? [] : listsAt(value[key], path.slice(key.length + 1), [...around, omit(value, [key])]);
}

/** The paths of the values in some records that are not objects, in the order in which they first appear. */
export function pathsIn(records: JsonObject[]): string[] {
  const paths = new Set<string>();
  function visit(object: JsonObject, prefix: string, depth: number): void {
    for (const [key, value] of Object.entries(object)) {
      if (paths.size >= MOST_FIELDS) return;
      if (!isObject(value)) paths.add(prefix + key);
      else if (depth < DEEPEST_FIELD) visit(value, `${prefix}${key}.`, depth + 1);
    }
  }
  for (const record of records) visit(record, "", 1);
  return [...paths];
}
