import { BadRecordError } from "../errors";
import type { Span } from "./span";

export interface PlacedSpan extends Span {
  parent?: PlacedSpan;
  /** The nearest agent at or above this span, then the agents around that one. */
  owner?: Owner;
  /** The conversation that this span, or the nearest one above it, names. */
  thread?: string;
  /** A conversation that a tool or a check starts is part of its caller's. */
  isDelegated?: boolean;
}

export interface Owner {
  name: string;
  isNode: boolean;
  outer?: Owner;
}

/** Links one trace's spans, parents first. A span whose parent is missing is a root. */
export function placeSpans(spans: Span[]): PlacedSpan[] {
  const ids = new Set(spans.map(({ id }) => id));
  const children = new Map<string, Span[]>();
  const placed: PlacedSpan[] = [];
  const place = (span: Span, parent?: PlacedSpan) => {
    const aside = parent?.aside ?? span.aside;
    const isDelegated = Boolean(parent?.thread && (aside || parent.isDelegated || parent.kind === "tool"));
    const conversationId = span.conversationId ?? parent?.conversationId;
    const thread = isDelegated ? parent?.thread : (conversationId ?? span.sessionId ?? parent?.thread);
    placed.push({ ...span, parent, owner: ownerOf(span, parent?.owner), aside, conversationId, thread, isDelegated });
  };
  for (const span of spans) {
    if (span.parentId === undefined || !ids.has(span.parentId)) place(span);
    else if (!children.get(span.parentId)?.push(span)) children.set(span.parentId, [span]);
  }
  for (const parent of placed) {
    for (const child of children.get(parent.id) ?? []) place(child, parent);
    children.delete(parent.id);
  }
  if (placed.length < spans.length) throw new BadRecordError("The trace has spans whose parents form a loop.");
  return placed;
}

function ownerOf({ agent, title, node }: Span, outer: Owner | undefined): Owner | undefined {
  const named = agent ?? title;
  const name = named ?? (!outer || outer.isNode ? node : undefined);
  return name && name !== outer?.name ? { name, isNode: named === undefined, outer } : outer;
}

/** Leaves out wrappers, which repeat what a span below them holds. What runs inside a tool is separate work. */
export function innermost(placed: PlacedSpan[], matches: (span: PlacedSpan) => boolean): PlacedSpan[] {
  const wrappers = new Set<PlacedSpan>();
  for (const span of placed.toReversed()) {
    const passesUp = matches(span) || (wrappers.has(span) && span.kind !== "tool");
    if (span.parent && passesUp) wrappers.add(span.parent);
  }
  return placed.filter((span) => matches(span) && !wrappers.has(span));
}
