import { greatest, group } from "d3-array";
import { parseClock, parseTime } from "@/lib/transcript/time";
import type { Adjustment } from "../adjustment";
import { asName, findField, named } from "../records/fields";
import type { JsonObject } from "../records/json";
import type { Message } from "./messages";

export const OWN_ID = named("messageid", "uuid", "id", "nodeid", "msgid");
/** `reply_to` is not here: several replies to one post were all said. */
export const PARENT = named("parentmessageid", "parentmessageuuid", "parentuuid", "parentid", "parent");
const LEAF = /^(current|active|selected)_?(node|leaf|message|id)_?(message)?_?(id|uuid)?$/i;
const WRITTEN = named("createtime", "createdat", "timestamp", "createddate", "created");

export interface Node<T> {
  item: T;
  id: string | undefined;
  parent: string | undefined;
  /** When it was written. Without it, the later in the list is the later. */
  time?: number;
}

/**
 * The nodes that remain when each fork keeps only the child that leads to `leaf`, or else to the latest node.
 * `rivalsAmong` picks the children of one parent that replace each other. The rest all stay.
 */
export function prune<T>(nodes: Node<T>[], rivalsAmong: (children: Node<T>[]) => Node<T>[], leaf?: string): Node<T>[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  byId.delete(undefined);
  const isTimed = nodes.every(({ time }) => time !== undefined);
  const oldestFirst = isTimed ? nodes.toSorted((a, b) => (a.time ?? 0) - (b.time ?? 0)) : nodes;
  const recency = new Map<Node<T>, number>();
  for (const [age, start] of [byId.get(leaf), ...oldestFirst.toReversed()].entries()) {
    for (let node = start; node && !recency.has(node); node = byId.get(node.parent)) recency.set(node, -age);
  }

  const childrenOf = group(nodes, ({ parent }) => parent);
  const left = new Set<Node<T>>();
  for (const children of childrenOf.values()) {
    const rivals = children.length > 1 ? rivalsAmong(children) : [];
    const winner = greatest(rivals, (node) => recency.get(node) ?? 0);
    for (const node of rivals) if (node !== winner) left.add(node);
  }
  // A set's loop also visits what is added during it.
  for (const { id } of left) if (id !== undefined) for (const child of childrenOf.get(id) ?? []) left.add(child);
  return nodes.filter((node) => !left.has(node));
}

/** The messages on the branch that was kept, parents first. Messages with no parent links come back as they are. */
export function keptBranch(messages: Message[], leaf?: string): { messages: Message[]; adjustments: Adjustment[] } {
  const whole = { messages, adjustments: [] };
  if (!messages.slice(0, 3).some(({ record }) => findField(record, PARENT, (value) => value) !== undefined))
    return whole;
  const nodes = messages.map((item) => ({ item, ...linksOf(item.record) }));
  const ids = new Set(nodes.map(({ id }) => id));
  if (!nodes.some(({ parent }) => parent !== undefined && ids.has(parent))) return whole;

  const isChosen = leaf !== undefined && ids.has(leaf);
  if (!isChosen && isThread(nodes)) return whole;
  const kept = parentsFirst(prune(nodes, isChosen ? (children) => children : retries, leaf));
  return { messages: kept.map(({ item }) => item), adjustments: leftOnBranches(nodes.length - kept.length) };
}

/** The field in which an export names the last message of the branch that it shows. */
export function leafKey(record: JsonObject): string | undefined {
  return Object.keys(record).find((key) => LEAF.test(key));
}

export function leftOnBranches(turns: number): Adjustment[] {
  return turns > 0 ? [{ kind: "branches", turns }] : [];
}

export function linksOf(record: JsonObject): Omit<Node<unknown>, "item"> {
  return {
    id: findField(record, OWN_ID, asName)?.value,
    parent: findField(record, PARENT, asName)?.value,
    time: findField(record, WRITTEN, asTime)?.value,
  };
}

function asTime(value: unknown): number | undefined {
  const time = typeof value === "string" ? Number(value) || (parseTime(value) ?? parseClock(value)) : value;
  return typeof time === "number" && Number.isFinite(time) ? time : undefined;
}

/** A message with no parent replaces nothing, and neither do the results of parallel tool calls. */
function retries(children: Node<Message>[]): Node<Message>[] {
  return children.filter(({ item, parent }) => parent !== undefined && item.kind === "message");
}

/** Where different speakers answer one message, the links are replies in a discussion, and all were said. */
function isThread(nodes: Node<Message>[]): boolean {
  const forks = group(retries(nodes), ({ parent }) => parent);
  return [...forks.values()].some((replies) => new Set(replies.map(({ item }) => item.speaker)).size > 1);
}

function parentsFirst<T>(nodes: Node<T>[]): Node<T>[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  byId.delete(undefined);
  const seen = new Set<Node<T>>();
  return nodes.flatMap((start) => {
    const line: Node<T>[] = [];
    for (let node: Node<T> | undefined = start; node && !seen.has(node); node = byId.get(node.parent)) {
      seen.add(node);
      line.push(node);
    }
    return line.reverse();
  });
}
