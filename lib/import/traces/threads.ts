import { group } from "d3-array";
import { hasContent } from "./span";
import { innermost, type PlacedSpan } from "./tree";

const speaks = (span: PlacedSpan) => span.kind !== "other" || hasContent(span);

/** The conversations that the model calls of a trace say that they belong to. */
export function threadsIn(spans: PlacedSpan[]): Set<string> {
  const models = spans.filter(({ kind }) => kind === "model");
  const calls = models.length > 0 ? models : innermost(spans, hasContent);
  return new Set(calls.flatMap(({ thread }) => thread ?? []));
}

/**
 * Parts a trace that holds several conversations. A span that names none of them goes with its closest relative that
 * started before it. Each part keeps the spans above its own, parents first.
 */
export function splitByThread(spans: PlacedSpan[], threads: Set<string>): Map<string, PlacedSpan[]> {
  const [first = ""] = threads;
  const latest = new Map<PlacedSpan | undefined, string>();
  const members = spans
    .filter(speaks)
    .sort((a, b) => a.start - b.start)
    .flatMap((span) => {
      const line = lineOf(span);
      const above = [...line, undefined];
      const named = span.thread !== undefined && threads.has(span.thread) ? span.thread : undefined;
      if (named) for (const relative of above) latest.set(relative, named);
      const thread = named ?? above.map((relative) => latest.get(relative)).find(Boolean) ?? first;
      return named || span.kind !== "other" ? { thread, line } : [];
    });
  const places = new Map(spans.map((span, place) => [span, place]));
  const byPlace = (a: PlacedSpan, b: PlacedSpan) => (places.get(a) ?? 0) - (places.get(b) ?? 0);
  const parts = [...group(members, ({ thread }) => thread)];
  return new Map(parts.map(([thread, own]) => [thread, [...new Set(own.flatMap(({ line }) => line))].sort(byPlace)]));
}

function lineOf(span: PlacedSpan): PlacedSpan[] {
  const line = [];
  for (let next: PlacedSpan | undefined = span; next; next = next.parent) line.push(next);
  return line;
}
