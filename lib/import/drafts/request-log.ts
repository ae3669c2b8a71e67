import { orProblem } from "../errors";
import type { Draft, Finding, FormatReader } from "./format";

type Found = Extract<Finding, { type: "draft" }>;

/** Whether `later` is `earlier` with more turns after it. */
export function extendsHistory(earlier: Draft, later: Draft): boolean {
  if (later.turns.length <= earlier.turns.length) return false;
  return earlier.turns.every(
    ({ speaker, content }, index) => later.turns[index]?.speaker === speaker && later.turns[index].content === content,
  );
}

/** Reads a conversation a record. Each API request repeats the one before it, so only the last of a series is kept. */
export function requestLog(read: (value: unknown) => Draft, isRequest: (value: unknown) => boolean): FormatReader {
  let held: Found | undefined;
  return {
    *add({ value, line, position }) {
      const found = orProblem<Found>(line, () => ({ type: "draft", draft: read(value), line, position }));
      const request = found.type === "draft" && isRequest(value) ? found : undefined;
      if (held && !(request && extendsHistory(held.draft, request.draft))) yield held;
      held = request;
      if (!request) yield found;
    },
    finish: () => (held ? [held] : []),
  };
}
