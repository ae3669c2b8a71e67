// A draft is a scenario as someone has written it so far, so it may have any shape.

export type Path = (string | number)[];

export interface Problem {
  /** Empty for the scenario as a whole. */
  path: Path;
  line?: number;
  message: string;
}

export const MISSING = "It is missing.";
export const UNKNOWN_FIELD = "A scenario has no such field.";

export function describeProblem({ path, line, message }: Problem): string {
  const place = [line && `Line ${line}`, path.join(".")].filter(Boolean).join(", ");
  return `${place || "The file"}: ${message}`;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function entriesOf(value: unknown): [string | number, unknown][] {
  return isRecord(value) ? Object.entries(value) : [...listIn(value).entries()];
}

export function valueAt(draft: unknown, path: Path): unknown {
  return path.reduce((inner, key) => entriesOf(inner).find(([each]) => each === key)?.[1], draft);
}

/** A copy with one value changed. `undefined` removes the field or item. */
export function withValue(draft: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(draft, [key]), rest, value);
  if (typeof key === "number") return listIn(draft).toSpliced(key, 1, ...(inner === undefined ? [] : [inner]));
  const entries = Object.entries({ ...(isRecord(draft) && draft), [key]: inner });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

export function textsIn(draft: unknown, path: Path = []): [Path, string][] {
  if (typeof draft === "string") return [[path, draft]];
  return entriesOf(draft).flatMap(([key, inner]) => textsIn(inner, [...path, key]));
}
