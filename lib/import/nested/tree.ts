import { linksOf, OWN_ID, PARENT } from "../messages/branches";
import { findText } from "../messages/messages";
import { asName, findField, omit } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";

const CHILDREN = ["replies", "children"];

/** The items of a map whose keys are their ids, if they link to their parents or are numbered. */
export function mapItems(map: JsonObject): JsonObject[] | undefined {
  const entries = Object.entries(map);
  if (entries.length < 2 || !entries.every(([, item]) => isObject(item))) return undefined;
  const isLinked = entries.some(([, item]) => findField(asObject(item), PARENT, asName));
  if (!isLinked && !entries.every(([key]) => /\d/.test(key))) return undefined;
  return entries.map(([id, item]) => ({ id, ...asObject(item) }));
}

/** The messages of a tree in which each holds its replies, with links to their parents. */
export function treeItems(root: JsonObject): JsonObject[] | undefined {
  const key = CHILDREN.find((name) => asObjects(root[name]).some((child) => findText(child) && name in child));
  if (!key || !findText(root)) return undefined;
  const items: JsonObject[] = [];
  const visit = (node: JsonObject, parent: string | undefined) => {
    const id = linksOf(node).id ?? `node ${items.length}`;
    items.push({ ...omit(node, [key]), message_id: id, parent_message_id: parent ?? null });
    for (const child of asObjects(node[key])) visit(child, id);
  };
  visit(root, undefined);
  return items;
}

/** Takes each message out of its wrapper, if it has one. The children of a node that shows nothing go to its parent. */
export function unwrapped(items: unknown[]): unknown[] {
  const parentOfEmpty = new Map<string | undefined, string | undefined>();
  for (const node of asObjects(items).filter(isEmptyNode)) parentOfEmpty.set(linksOf(node).id, linksOf(node).parent);
  parentOfEmpty.delete(undefined);
  const shownAncestor = (parent: string | undefined) => {
    let ancestor = parent;
    for (let steps = 0; steps < parentOfEmpty.size && parentOfEmpty.get(ancestor) !== undefined; steps++) {
      ancestor = parentOfEmpty.get(ancestor);
    }
    return ancestor;
  };
  return items.flatMap((item) => {
    if (!isObject(item)) return [item];
    if (isEmptyNode(item)) return [];
    const { message } = item;
    if (!isObject(message) || !("role" in message || "author" in message)) return [item];
    const inner = { ...omit(item, ["message", "type"]), ...message };
    if (!hasParentField(item)) return [inner];
    const id = findField(item, OWN_ID, asName)?.value;
    return [{ ...inner, message_id: id, parent_message_id: shownAncestor(linksOf(item).parent) ?? null }];
  });
}

function hasParentField(item: JsonObject): boolean {
  return findField(item, PARENT, (value) => value) !== undefined;
}

function isEmptyNode(node: JsonObject): boolean {
  if (!("message" in node) || !hasParentField(node)) return false;
  const { parts } = asObject(asObject(node.message).content);
  return node.message === null || (Array.isArray(parts) && parts.every((part) => part === ""));
}
