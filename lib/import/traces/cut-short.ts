import { MAX_NESTING } from "../limits";
import { peeled } from "../records/embedded";

/** Ends a text of which the recorder kept only the start. */
const CUT_MARK = " [cut short]";

const MESSAGES_START = /^\s*(\[\s*\{|\{[\s\S]*?"(messages|choices|contents)"\s*:\s*\[)/;
const TEXT_KEY = /"(content|text)"\s*:\s*$/;

/**
 * What is left of a list of messages that a limit on an attribute's length cut off: the whole messages, and the start
 * of a text that the cut fell in. Undefined for any other value.
 */
export function mendedJson(text: unknown): unknown {
  if (typeof text !== "string" || !MESSAGES_START.test(text) || !/"(role|parts)"/.test(text)) return undefined;
  if (isJson(text) || peeled(text, 1) !== text) return undefined;
  const { closers, stringStart, wholeObjects } = scan(text);
  if (closers === "") return undefined;
  const isInText = stringStart !== undefined && TEXT_KEY.test(text.slice(Math.max(0, stringStart - 20), stringStart));
  const mended = isInText ? `${withoutHalfEscape(text)}${CUT_MARK}"${closers}` : wholeObjects;
  const value = peeled(mended, 1);
  return typeof value === "object" ? value : [];
}

/** Much faster than `peeled`, and nearly every text is whole. */
function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function scan(text: string) {
  const open: string[] = [];
  let stringStart: number | undefined;
  let lastObject = { end: 0, closers: "[]" };
  const closers = () => open.toReversed().join("");
  for (let index = 0; index < text.length && open.length <= MAX_NESTING; index++) {
    const character = text[index];
    if (stringStart !== undefined) {
      if (character === "\\") index++;
      else if (character === '"') stringStart = undefined;
    } else if (character === '"') stringStart = index;
    else if (character === "[" || character === "{") open.push(character === "[" ? "]" : "}");
    else if (character === "]" || character === "}") {
      open.pop();
      if (open.at(-1) === "]") lastObject = { end: index + 1, closers: closers() };
    }
  }
  return { closers: closers(), stringStart, wholeObjects: text.slice(0, lastObject.end) + lastObject.closers };
}

function withoutHalfEscape(text: string): string {
  const tail = text.slice(-64).replace(/\\(?:u[\da-f]{0,3}$|$|(.))/gis, (whole, kept) => (kept ? whole : ""));
  return text.slice(0, -64) + tail;
}

/** The start of a text that was cut short, or undefined for a whole one. */
export function keptStart(text: string): string | undefined {
  return text.endsWith(CUT_MARK) ? text.slice(0, -CUT_MARK.length) : undefined;
}
