import { ascending, group } from "d3-array";
import type { Finding } from "../drafts/format";
import { orProblem, type Problem } from "../errors";
import type { JsonObject } from "../records/json";
import { replay } from "./replay";
import type { Span } from "./span";
import { splitByThread, threadsIn } from "./threads";
import type { Held, Origin } from "./trace-log";
import { type PlacedSpan, placeSpans } from "./tree";

/** A trace, or the part of one that belongs to one conversation. */
export interface Trace {
  id: string;
  origin: Origin;
  spans: PlacedSpan[];
  /** The same spans in the order that they started. */
  timeline: Span[];
}

/** Groups spans into conversations. Their order decides only which conversation is given first. */
export function* assemble(spans: Held<Span>[]): Generator<Finding> {
  const traces: Trace[] = [];
  for (const [id, own] of group(spans, ({ item }) => item.traceId)) {
    const { item, ...origin } = own[0] as Held<Span>;
    const members = own.map(({ item }) => item);
    const trace = orProblemAt(origin, () => traceOf(id, members, origin));
    if ("spans" in trace) traces.push(trace);
    else yield trace;
  }
  const conversations = [...group(conversationParts(traces), ({ id }) => id)];
  const relevant = conversations.filter(([, parts]) => parts.some(({ spans }) => spans.some(isAboutModels)));
  // Traces of plain HTTP traffic are worth one problem, and only when the file has nothing else.
  for (const [id, parts] of relevant.length > 0 ? relevant : conversations.slice(0, 1)) {
    const { origin } = parts[0] as Trace;
    parts.sort(byStart);
    yield orProblemAt<Finding>(origin, () => ({
      type: "draft",
      draft: { id: id || undefined, metadata: metadataOf(parts), ...replay(parts.map(({ spans }) => spans)) },
      ...origin,
    }));
  }
}

export function traceOf(id: string, spans: Span[], origin: Origin): Trace {
  const timeline = spans.toSorted(byTime);
  return { id, origin, spans: placeSpans(timeline), timeline };
}

export const byStart = (a: Trace, b: Trace) => byTime(a.timeline[0] as Span, b.timeline[0] as Span);

/** Of two values for one label, the earlier stands. */
export function metadataOf(parts: Trace[]): JsonObject {
  const labels = parts.flatMap(({ timeline }) => timeline).map(({ metadata }) => Object.entries(metadata ?? {}));
  return Object.fromEntries(labels.reverse().flat());
}

/**
 * Gives each trace the id of its conversation, and parts those that hold several. `partedElsewhere` are conversations
 * that share some other trace.
 */
export function conversationParts(traces: Trace[], partedElsewhere: Iterable<string> = []): Trace[] {
  const threaded = traces.map((trace) => ({ trace, threads: threadsIn(trace.spans) }));
  const parted = new Set(threaded.flatMap(({ threads }) => (threads.size > 1 ? [...threads] : [])));
  for (const thread of partedElsewhere) parted.add(thread);
  return threaded.flatMap(({ trace, threads }) => {
    if (threads.size > 1) {
      const parts = [...splitByThread(trace.spans, threads)];
      return parts.map(([id, spans]) => ({ ...trace, id, spans, timeline: spans.toSorted(byTime) }));
    }
    const named = trace.timeline.map((span) => span.conversationId ?? span.sessionId).find(Boolean);
    return { ...trace, id: [...threads].find((thread) => parted.has(thread)) ?? named ?? trace.id };
  });
}

export function isAboutModels(span: Span): boolean {
  return Boolean(span.kind !== "other" || span.agent || span.input || span.state);
}

/** Of two calls in one tick of the clock, the later has the longer history. Spans with no times stay as they came. */
function byTime(a: Span, b: Span): number {
  if (a.start !== b.start || a.start === 0) return a.start - b.start;
  const size = ({ input }: Span) => JSON.stringify(input ?? "").length;
  return a.end - b.end || size(a) - size(b) || ascending(a.traceId, b.traceId) || ascending(a.id, b.id);
}

function orProblemAt<T extends object>({ line, path }: Origin, read: () => T): T | Problem {
  const result = orProblem(line, read);
  return path && "message" in result ? { ...result, path } : result;
}
