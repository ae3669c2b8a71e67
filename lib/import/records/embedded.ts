import { BadRecordError } from "../errors";
import { parseJson } from "./json";
import { nestsTooDeep } from "./record-scanner";

const STRUCTURE = /^\s*(\[\s*[[{("']|\{\s*["'])/;
const QUOTED = /^\s*["'](\\*["'])?\s*[[{]/;
const MOST_ENCODINGS = 3;

export function mayBeEncoded(value: unknown): value is string {
  return typeof value === "string" && (STRUCTURE.test(value) || QUOTED.test(value));
}

export function mayHoldMore(value: unknown): boolean {
  return (typeof value === "object" && value !== null) || mayBeEncoded(value);
}

/** The list or object that a string holds as JSON or as Python prints it, even twice over. Otherwise the value itself. */
export function decoded(value: unknown): unknown {
  let inner = value;
  for (let times = 0; times < MOST_ENCODINGS && mayBeEncoded(inner); times++) {
    // NumPy prints an array with no commas between its items.
    inner = parsed(inner) ?? parsed(inner.replace(/\}\r?\n *\{/g, "},{"));
  }
  return typeof inner === "object" ? inner : value;
}

function parsed(text: string): unknown {
  if (nestsTooDeep(text.replace(/[\r\n]/g, " "))) return undefined;
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof BadRecordError) return undefined;
    throw error;
  }
}
