import type { z } from "zod";
import { anyOf, plural } from "@/lib/display";
import type { InvalidField } from "./errors";
import { fieldName } from "./field-names";

type Issue = z.core.$ZodIssue;
type LimitIssue = z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig;

const MOST_FIELDS = 5;
const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

/** A sentence for each field that was refused, beside its path for a script. */
export function invalidFields({ issues }: z.ZodError): InvalidField[] {
  const messages = new Map<string, string>();
  for (const issue of issues) {
    const path = issue.path.join(".");
    if (!messages.has(path)) messages.set(path, itemOf(issue.path) + toSentence(issue));
    if (messages.size === MOST_FIELDS) break;
  }
  return [...messages].map(([path, message]) => ({ path, message }));
}

/** Says which item of a list holds the field, such as which of a request's turns. */
function itemOf(path: PropertyKey[]): string {
  const place = path.slice(0, -1).findLastIndex((key) => typeof key === "number");
  return place < 0 ? "" : `${fieldName(path.slice(0, place + 1))}: `;
}

function toSentence(issue: Issue): string {
  const name = fieldName(issue.path);
  // A schema's own message is a sentence already. Zod's have no full stop.
  if (!issue.message.endsWith(".")) return `${name} ${brokenRule(issue)}.`;
  const namesField = issue.path.length === 0 || issue.message.toLowerCase().includes(` ${name.toLowerCase()}`);
  return namesField ? issue.message : `${name}: ${issue.message}`;
}

function brokenRule(issue: Issue): string {
  switch (issue.code) {
    case "too_small":
    case "too_big":
      return brokenLimit(issue);
    case "invalid_type":
      if (issue.message.endsWith("received undefined")) return "is missing";
      return `must be ${TYPES[issue.expected] ?? "of another type"}`;
    case "invalid_value":
      return `must be ${anyQuoted(issue.values)}`;
    case "unrecognized_keys":
      return `has no field called ${anyQuoted(issue.keys)}`;
    case "invalid_key":
      return "cannot be used as a name";
    default:
      return "is not in a form that Turnwise accepts";
  }
}

function brokenLimit(issue: LimitIssue): string {
  const isLow = issue.code === "too_small";
  const limit = Number(isLow ? issue.minimum : issue.maximum);
  const bound = isLow ? "at least" : "at most";
  if (issue.origin === "string" || issue.origin === "array") {
    if (isLow && limit === 1) return "cannot be empty";
    return `must have ${bound} ${plural(limit, issue.origin === "string" ? "character" : "item")}`;
  }
  // The form takes this share as a percentage.
  const amount = issue.path.at(-1) === "doubleShare" ? `${100 * limit}%` : limit.toLocaleString("en-US");
  if (issue.inclusive) return `must be ${bound} ${amount}`;
  return `must be ${isLow ? "above" : "below"} ${amount}`;
}

function anyQuoted(values: unknown[]): string {
  return anyOf(values.map((value) => `"${String(value)}"`));
}
