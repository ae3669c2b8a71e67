import type { z } from "zod";
import { isRecord, MISSING, type Path, type Problem, UNKNOWN_FIELD } from "./draft";

const EXPECTED: Record<string, string> = {
  string: "It must be text. Put it in quotes.",
  number: "It must be a number.",
  int: "It must be a whole number.",
  array: "It must be a list.",
  object: "It must be a set of fields, each written as name: value.",
  record: "It must be a set of fields, each written as name: value.",
};

/** In place of zod's words, which are for programmers. */
export const plainMessage: z.core.$ZodErrorMap = (issue) => {
  const { input } = issue;
  if (input === undefined || input === null || input === "") return MISSING;
  // YAML reads an unquoted {budget} as a field with no value.
  if (isRecord(input) && Object.values(input).every((value) => value === null) && Object.keys(input).length === 1)
    if (issue.code === "invalid_type" || issue.code === "invalid_union")
      return `Put {${Object.keys(input)[0]}} in quotes.`;
  if (issue.code === "invalid_type") return EXPECTED[issue.expected];
  if (issue.code === "invalid_union")
    return Array.isArray(issue.options) ? `Use one of ${issue.options.join(", ")}.` : EXPECTED.number;
  if (issue.code === "too_small")
    return issue.origin === "array" ? `List at least ${issue.minimum}.` : `It must be at least ${issue.minimum}.`;
  if (issue.code === "too_big")
    return issue.origin === "array" ? `List at most ${issue.maximum}.` : `It must be at most ${issue.maximum}.`;
  return undefined;
};

export function problemsOf(error?: z.ZodError): Problem[] {
  return (error?.issues ?? []).flatMap((issue) => {
    const path = issue.path as Path;
    if (issue.code !== "unrecognized_keys") return { path, message: issue.message };
    return issue.keys.map((key) => ({ path: [...path, key], message: UNKNOWN_FIELD }));
  });
}
