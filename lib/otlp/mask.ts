import type { Masker } from "@/lib/mask/masker";

/** What ties spans together, and would be broken by a placeholder. */
const STRUCTURE = /^(?:traceId|spanId|parentSpanId)$|UnixNano$/;

/** Masks spans or log records. Attributes often hold JSON as text, which is opened so that it stays JSON. */
export function maskTelemetry<Value>(masker: Masker, value: Value, field = ""): Value {
  if (typeof value === "string") return maskText(masker, value, field) as Value;
  if (Array.isArray(value)) return value.map((item) => maskTelemetry(masker, item, field)) as Value;
  if (typeof value !== "object" || value === null) return masker.value(value, field);
  // An attribute is { key, value: { stringValue } }, and it is the key that says what the value is.
  const named = "key" in value && typeof value.key === "string" ? value.key : field;
  const entries = Object.entries(value).map(([name, item]) => [
    masker.text(name),
    STRUCTURE.test(name) ? item : maskTelemetry(masker, item, /^value$|Value$/.test(name) ? named : name),
  ]);
  return Object.fromEntries(entries);
}

function maskText(masker: Masker, text: string, field: string): string {
  const parsed = /^\s*[[{]/.test(text) ? parse(text) : undefined;
  if (parsed === undefined) return masker.text(text, field);
  const masked = JSON.stringify(maskTelemetry(masker, parsed, field));
  // A second look, at the text itself, finds a number too long for JSON to hold exactly.
  return masked === JSON.stringify(parsed) ? masker.text(text, field) : masked;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
