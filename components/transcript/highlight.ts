import type { ElementContent, Root, RootContent } from "hast";
import { searchPattern } from "@/lib/search-words";

export interface Span {
  start: number;
  end: number;
  colour: string;
}

export interface Piece {
  text: string;
  colour?: string;
}

export const SOUGHT_COLOUR = "var(--ink)";
/** More would slow the page, and say nothing new. */
const MOST_FOUND = 50;

/** Where a search's words stand in a text. */
export function spansOfWords(text: string, typed = ""): Span[] {
  const words = typed.trim();
  if (!words) return [];
  const spans: Span[] = [];
  for (const { index, 0: match } of text.matchAll(new RegExp(searchPattern(words), "gu")))
    if (spans.push({ start: index, end: index + match.length, colour: SOUGHT_COLOUR }) === MOST_FOUND) break;
  return spans;
}

/** Cuts `text` where its highlight changes. `offsetOf` gives each character's place in the raw content. */
export function splitBySpans(
  text: string,
  spans: Span[],
  offsetOf: (index: number) => number = (index) => index,
): Piece[] {
  if (spans.length === 0) return [{ text }];
  const pieces: Piece[] = [];
  let from = 0;
  let colour: string | undefined;
  for (let index = 0; index <= text.length; index++) {
    const offset = offsetOf(index);
    const next = spans.find(({ start, end }) => start <= offset && offset < end)?.colour;
    if (index < text.length && next === colour) continue;
    if (index > from) pieces.push({ text: text.slice(from, index), colour });
    from = index;
    colour = next;
  }
  return pieces;
}

/** A rehype plugin that marks evidence, whose offsets are into the Markdown source and not the rendered text. */
export function rehypeHighlight({ source, spans }: { source: string; spans: Span[] }) {
  const mark = (node: RootContent, parentStart: number): RootContent[] => {
    const start = node.position?.start.offset ?? parentStart;
    if (node.type === "element") {
      return [{ ...node, children: node.children.flatMap((child) => mark(child, start)) as ElementContent[] }];
    }
    // HTML in a message arrives as "raw" nodes, and is shown as the text that it is.
    if (!("value" in node) || !node.value.trim()) return [node];
    const offsets = align(node.value, source, start);
    return splitBySpans(node.value, spans, (index) => offsets[index] ?? -1).map(toNode);
  };
  return (root: Root): Root => ({ ...root, children: root.children.flatMap((child) => mark(child, 0)) });
}

function toNode({ text, colour }: Piece): ElementContent {
  const node = { type: "text", value: text } as const;
  return colour
    ? { type: "element", tagName: "mark", properties: { style: `--mark: ${colour}` }, children: [node] }
    : node;
}

/** The longest that escapes, entities and indentation are expected to keep a character from its neighbour. */
const REACH = 40;

/** Rendered text is its source less some characters, so each one is found by walking forward. */
function align(text: string, source: string, start: number): number[] {
  const whole = source.indexOf(text.trimEnd(), start);
  let cursor = whole !== -1 && whole - start <= REACH ? whole : start;
  return Array.from({ length: text.length }, (_, index) => {
    const gap = source.slice(cursor, cursor + REACH).indexOf(text.charAt(index));
    if (gap === -1) return cursor;
    cursor += gap + 1;
    return cursor - 1;
  });
}
