import { storable } from "@/lib/storable";
import { parsePython } from "./python";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Parses JSON as Python writes it, into values that PostgreSQL can store. The caller has bounded the nesting. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(/NaN|Infinity|\d{16}/.test(text) ? rewriteNumbers(text) : text);
  } catch {
    value = parsePython(text);
  }
  return storableValue(value);
}

export function storableValue(value: unknown): unknown {
  if (typeof value === "string") return storable(value);
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (Array.isArray(value)) return value.map(storableValue);
  if (!isObject(value)) return value;
  if (Object.keys(value).every((key) => isStorable(key) && isStorable(value[key]))) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [storable(key), storableValue(item)]));
}

/** Most objects, such as turns, hold only sound text, and need no copy. */
const isStorable = (value: unknown) => typeof value === "string" && storable(value) === value;

/** Outside strings, turns NaN and Infinity into null, and quotes the integers that a double would round. */
function rewriteNumbers(text: string): string {
  const tokens = /"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;
  let rewritten = "";
  let copied = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (token === '"') {
      tokens.lastIndex = endOfString(text, tokens.lastIndex);
    } else if (/NaN|Infinity/.test(token) || losesDigits(token)) {
      rewritten += text.slice(copied, match.index) + (losesDigits(token) ? `"${token}"` : "null");
      copied = tokens.lastIndex;
    }
  }
  return rewritten + text.slice(copied);
}

function losesDigits(token: string): boolean {
  return /^-?\d{16,}$/.test(token) && String(Number(token)) !== token;
}

function endOfString(text: string, from: number): number {
  let index = from;
  while (index < text.length && text[index] !== '"') index += text[index] === "\\" ? 2 : 1;
  return index + 1;
}
