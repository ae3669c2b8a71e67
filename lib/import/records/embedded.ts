import { BadRecordError } from "../errors";
import { parseJson } from "./json";
import { nestsTooDeep } from "./record-scanner";

const STRUCTURE = /^\s*(\[\s*[[{("']|\{\s*["'])/;
const QUOTED = /^\s*["'](\\*["'])?\s*[[{]/;
const MOST_ENCODINGS = 3;
/** NumPy prints an array with no commas between its items. */
const MISSING_COMMA = /\}\r?\n *\{/g;

function mayBeEncoded(value: unknown): value is string {
  return typeof value === "string" && (STRUCTURE.test(value) || QUOTED.test(value));
}

export function mayHoldMore(value: unknown): boolean {
  return (typeof value === "object" && value !== null) || mayBeEncoded(value);
}

/** The list or object that a string holds as JSON or as Python prints it, even twice over. Otherwise the value itself. */
export function decoded(value: unknown): unknown {
  let inner = value;
  for (let times = 0; times < MOST_ENCODINGS && mayBeEncoded(inner); times++) inner = parsed(inner);
  return typeof inner === "object" ? inner : value;
}

/** Takes up to `layers` encodings off a field that is meant to hold JSON. Unlike `decoded`, it also unquotes a text. */
export function peeled(value: unknown, layers = 2): unknown {
  if (layers === 0 || typeof value !== "string" || !/^\s*[[{"]/.test(value)) return value;
  const inner = parsed(value);
  return inner === undefined ? value : peeled(inner, layers - 1);
}

function parsed(text: string): unknown {
  const value = parsedAsWritten(text);
  if (value !== undefined) return value;
  const withCommas = text.replace(MISSING_COMMA, "},{");
  return withCommas === text ? undefined : parsedAsWritten(withCommas);
}

function parsedAsWritten(text: string): unknown {
  if (nestsTooDeep(text.replace(/[\r\n]/g, " "))) return undefined;
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof BadRecordError) return undefined;
    throw error;
  }
}
